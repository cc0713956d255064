// The lint must refuse each of these, or it holds nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";
import overrideConfig from "./eslint.config.js";

const TOO_NEW = {
  js: [
    "AbortSignal.timeout(1)",
    "form.requestSubmit()",
    "new FormData(form, button)",
    "main.inert = true",
    "rows.toSorted()",
    "Object.groupBy(rows, side)",
    "Promise.withResolvers()",
    "requestIdleCallback(draw)",
    "window.requestIdleCallback(draw)",
    "navigator.vibrate(5)",
    "/(?<=a)b/.test(text)",
    "/a/v.test(text)",
    "class A { static {} }",
  ],
  css: [
    "a { width: 5cqw }",
    "a { --cell: calc(100cqw / 8) }",
    "a { height: 3lh }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a { user-select: none }",
    "a { overflow: clip }",
    "a { grid-template-columns: subgrid }",
    "a { text-wrap: balance }",
    "a { > b { color: red } }",
    "a:modal { color: red }",
    "@media (width < 5rem) { a { color: red } }",
    "@container (min-width: 5rem) { a { color: red } }",
  ],
};
const OLD_ENOUGH = {
  js: ["rows.at(-1); dialog.showModal(); event.submitter; a.ariaBusy; navigator.vibrate?.(5)"],
  css: ["a:has(b) { height: 1dvh; -webkit-user-select: none; user-select: none }"],
};

const eslint = new ESLint({ overrideConfigFile: true, overrideConfig });

for (const [cases, isRefused] of [
  [TOO_NEW, true],
  [OLD_ENOUGH, false],
]) {
  for (const [kind, sources] of Object.entries(cases)) {
    test(`${isRefused ? "refuses what is too new" : "allows the rest"} in ${kind}`, async () => {
      for (const source of sources) {
        const [{ errorCount }] = await eslint.lintText(source, { filePath: `case.${kind}` });
        assert.equal(errorCount > 0, isRefused, source);
      }
    });
  }
}
