// A card with no server to render it: a blank from the cards' own template, filled in.

import { byId, icon } from "../dom.js";

/** `card` is as a duel holds it, with its `words`, and its `diagram` as our own Python drew it. */
export function fillCard(card) {
  const blank = byId(card.code ? "blank-summon" : "blank-starter");
  const article = blank.content.firstElementChild.cloneNode(true);
  const texts = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    text.data = text.data.replace(/\{(\w+)\}/g, (_, field) => card[field] ?? "");
  }
  article.classList.replace("{rarity}", card.rarity || "common");
  article.querySelector(".icon").replaceWith(icon(card.icon));
  article.querySelector(".diagram").outerHTML = card.diagram;
  article.querySelector("code")?.replaceChildren(card.movement);
  if (!card.flavour) article.querySelector(".flavour")?.remove();
  return article.outerHTML;
}
