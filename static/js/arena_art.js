// Figures from the arena's sprite, chosen as larp/web/arena_art/symbols.py chooses them.

const SVG = "http://www.w3.org/2000/svg";
const ARMOURS = ["leather", "mail", "plate"];
const OBSTACLES = ["rock", "stump", "rock", "barrel"];

/** Lays each symbol over the one before. Some element must have `data-arena-sprite`. */
export function art(...symbols) {
  const sprite = document.querySelector("[data-arena-sprite]").dataset.arenaSprite;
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

export const bogleArt = (look, level) => art(`${look}-${level}`);

export function classicArt(race, ...gear) {
  const worn = gear.filter((key) => ARMOURS.includes(key));
  const held = gear.filter((key) => key && !ARMOURS.includes(key));
  return art(`${race}-body`, ...worn, race, ...held.map((key) => key.replaceAll("_", "-")));
}

export const fighterArt = (card) =>
  card.calling ? classicArt(card.kind, ...card.gear) : bogleArt(card.look, card.level);

export const runeArt = (key) => art(`rune-${key}`);

export const obstacleArt = (q, r) =>
  art(OBSTACLES[(Math.abs(q) + 2 * Math.abs(r)) % OBSTACLES.length]);
