// Building elements. Strings always go in as text, never as markup.

import { moreIcons, moreSprite } from "../vendor/game-icons/more.js";

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** One that sends no form. */
export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  const sprite = moreIcons.has(name) ? moreSprite : document.body.dataset.sprite;
  use.setAttribute("href", `${sprite}#${name}`);
  svg.append(use);
  return svg;
}

export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
