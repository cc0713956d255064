// What a form says about its draft.

import { button, element } from "../dom.js";
import { unfold } from "../in-view.js";
import { accepts, inWords, labelOf } from "./fields.js";

function show(form, tone, ...content) {
  const notice = element("div", { className: `notice ${tone} row spread draft` }, ...content);
  notice.setAttribute("role", "status");
  notice.dataset.stays = "";
  form.prepend(notice);
  unfold(form);
  return notice;
}

export function clearNotices(form) {
  for (const notice of form.querySelectorAll(".draft")) notice.remove();
}

export function saySaved(form) {
  show(form, "success", "What you last sent from here was saved.");
}

export function sayRestored(form, startAgain) {
  const words = element("span", {}, "This is what you were entering on this device.");
  show(form, "", words, button("Start again", startAgain));
}

/** Shows a value that was not put back. `decide` is told whether to use it after all. */
export function sayWithheld(form, controls, values, decide) {
  const lead = controls
    ? `“${labelOf(controls)}” has changed since you began. You had entered:`
    : "A field that you filled in is gone. You had entered:";
  const mine = controls ? inWords(controls, values) : values.join(", ");
  const choice = (label, isUsed) =>
    button(label, () => {
      notice.remove();
      decide(isUsed);
    });
  const notice = show(
    form,
    "error",
    element("p", { className: "whole" }, lead),
    element("p", { className: "whole prose", dir: "auto" }, mine),
    controls && accepts(controls, values) ? choice("Use mine", true) : "",
    choice("Drop mine", false),
  );
}
