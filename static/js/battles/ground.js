// What never changes: the sand, the home zones, the hill and the obstacles.

import { art, obstacleArt } from "../arena_art.js";
import { byId, element } from "../dom.js";
import { measure } from "../measure.js";

const SVG = "http://www.w3.org/2000/svg";

function shape(className, points) {
  const polygon = document.createElementNS(SVG, "polygon");
  polygon.setAttribute("class", className);
  polygon.setAttribute("points", points);
  return polygon;
}

export const prop = (className, figure) => element("span", { className }, figure);

export function drawGround(board, geometry) {
  // Runs through the outermost cells of these rows. A thick, round stroke covers their other half.
  const around = (rows) => {
    const ends = [...rows.map((row) => row[0]), ...rows.map((row) => row.at(-1)).reverse()];
    return geometry.points(ends);
  };
  const rowsOf = (cells) => geometry.rows.filter(([[, r]]) => cells.some((cell) => cell[1] === r));
  const hill = rowsOf(board.hill).map(([[, r]]) => board.hill.filter((cell) => cell[1] === r));
  for (const row of hill) row.sort((one, other) => one[0] - other[0]);

  const field = byId("field");
  field.style.setProperty("--across", geometry.width);
  field.style.setProperty("--down", geometry.height);
  measure(field, "field");
  byId("ground").setAttribute("viewBox", `0 0 ${geometry.width} ${geometry.height}`);
  byId("ground").prepend(
    shape("rim", around(geometry.rows)),
    shape("sand", around(geometry.rows)),
    ...board.homes.map((home, side) => shape(`home side-${side}`, around(rowsOf(home)))),
    ...(hill.length ? [shape("slope", around(hill)), shape("hill", around(hill))] : []),
  );
  byId("figures").append(
    ...board.obstacles.map((cell) => geometry.place(prop("prop", obstacleArt(...cell)), cell)),
    ...(hill.length ? [geometry.place(prop("prop banner", art("banner")), [0, 0])] : []),
  );
}
