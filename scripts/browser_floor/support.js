// What the oldest browsers that we support lack, by MDN's compatibility data.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// docs/phones.md states the same floor.
const FLOOR = { safari_ios: "15.4", safari: "15.4", chrome_android: "108", firefox_android: "121" };

const { compare } = new Intl.Collator("en", { numeric: true });
const isAtMost = (version, floor) =>
  typeof version === "string" && compare(version.replace("≤", ""), floor) <= 0;

function has(feature, browser, prefix) {
  return [feature.__compat.support[browser] ?? []]
    .flat()
    .some(
      (each) =>
        isAtMost(each.version_added, FLOOR[browser]) &&
        !isAtMost(each.version_removed, FLOOR[browser]) &&
        each.prefix === prefix &&
        !each.flags &&
        !each.alternative_name,
    );
}

/** The browsers of the floor that lack a feature, even with `prefix` if one is given. */
function lackedBy(feature, prefix) {
  return Object.keys(FLOOR)
    .filter((browser) => !has(feature, browser) && !(prefix && has(feature, browser, prefix)))
    .map((browser) => `${data.browsers[browser].name} ${FLOOR[browser]}`);
}

export const isTooNew = (feature, prefix) => lackedBy(feature, prefix).length > 0;

/** Gives an ESLint rule a function that reports a node if its feature is known and too new. */
export const checker = (context) => (node, name, feature) => {
  const lacking = feature?.__compat ? lackedBy(feature) : [];
  const message = `${name} is missing in ${lacking.join(", ")}.`;
  if (lacking.length) context.report({ loc: node.loc, message });
};

/** The named features directly under a part of the data. */
export const under = (part) => Object.entries(part).filter(([, each]) => each.__compat);
