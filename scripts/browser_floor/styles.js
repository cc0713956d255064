// A rule that looks up each part of a style sheet in the compatibility data.

import css from "@eslint/css";
import { checker, data, isTooNew, under } from "./support.js";

// A browser that ignores these loses nothing that a page needs.
const NICETIES =
  /^(-.*|cursor|font-family|overflow-anchor|overscroll-.*|scrollbar-.*|break-.*|page|size|zoom)$/;
// The data dates `start` and `end` from flex boxes. Grids have always had them.
const ALIGNMENT = /^(align|justify|place)-/;

const { properties, selectors, types, "at-rules": atRules } = data.css;
const functions = Object.fromEntries([types.color, types.image, types].flatMap(under));
const CONTAINER_UNIT = /^cq(w|h|i|b|min|max)$/;

function create(context) {
  const check = checker(context);

  function checkProperty(node, block) {
    const { property } = node;
    const feature = properties[property];
    if (!feature || NICETIES.test(property)) return;
    if (!isTooNew(feature) || isTooNew(feature, "-webkit-")) check(node, property, feature);
    else if (!block.children.some((each) => each.property === `-webkit-${property}`)) {
      context.report({ loc: node.loc, message: `${property} needs -webkit-${property} too.` });
    }
    if (isTooNew(feature) || ALIGNMENT.test(property)) return;
    for (const { name } of node.value.children ?? []) {
      check(node, `${property}: ${name}`, feature[name]);
    }
  }

  function checkUnit(node, unit) {
    const key = CONTAINER_UNIT.test(unit) ? "container_query_length_units" : unit;
    check(node, `The unit ${unit}`, types.length[key]);
  }

  const checkFunction = (node, name) => check(node, `${name}()`, functions[name]);

  return {
    Atrule: (node) => NICETIES.test(node.name) || check(node, `@${node.name}`, atRules[node.name]),
    "Block > Declaration": checkProperty,
    Dimension: (node) => checkUnit(node, node.unit),
    FeatureRange: (node) => check(node, "A range in a query", atRules.media.range_syntax),
    Function: (node) => checkFunction(node, node.name),
    // The value of a custom property comes unparsed.
    Raw(node) {
      for (const [, unit] of node.value.matchAll(/\b\d+([a-z]+)\b/g)) checkUnit(node, unit);
      for (const [, name] of node.value.matchAll(/([\w-]+)\(/g)) checkFunction(node, name);
    },
    "PseudoClassSelector, PseudoElementSelector": (node) =>
      NICETIES.test(node.name) || check(node, `:${node.name}`, selectors[node.name]),
    "Nth[selector]": (node) => check(node, "`of` in :nth-child", selectors["nth-child"].of_syntax),
    "Rule :matches(Rule, Atrule)": (node) => check(node, "Nesting", selectors.nesting),
  };
}

export default {
  language: "css/css",
  plugins: { css, floor: { rules: { supported: { create } } } },
  rules: { "floor/supported": "error" },
};
