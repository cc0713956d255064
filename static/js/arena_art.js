// Figures from the arena's sprite. The page says which symbols draw what.

import { byId } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const { sprite, fighters, runes, obstacles } = JSON.parse(byId("arena-symbols").textContent);

/** Lays each symbol over the one before. */
export function art(...symbols) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "art");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("aria-hidden", "true");
  for (const symbol of symbols) {
    const use = document.createElementNS(SVG, "use");
    use.setAttribute("href", `${sprite}#${symbol}`);
    svg.append(use);
  }
  return svg;
}

export const fighterArt = ({ kind, level, gear }) =>
  art(...fighters[[kind, level, ...gear].join()]);

export const runeArt = (key) => art(...runes[key]);

export const obstacleArt = (q, r) => art(...obstacles[`${q},${r}`]);
