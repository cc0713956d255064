// Reading and filling a form's fields. A field's value is a list, since tick boxes share a name.

const SECRET = "[type=password], [autocomplete$=password], [autocomplete=one-time-code]";
const UNTYPED = "[type=file], [type=submit], [type=button], [readonly]";
// A script that draws into a hidden input gives the value that it found there as `data-served`.
const PLUMBING = "[type=hidden]:not([data-served])";
const KEPT = `:is(input, select, textarea)[name]:not(${SECRET}, ${UNTYPED}, ${PLUMBING})`;

const isBox = (control) => ["checkbox", "radio"].includes(control.type);

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const holdsWords = ([control]) =>
  !isBox(control) && !control.options && control.type !== "number";

/** The controls that may be kept, by name. */
export function fieldsOf(form) {
  const fields = new Map();
  for (const control of form.elements) {
    if (!control.matches(KEPT)) continue;
    fields.set(control.name, [...(fields.get(control.name) ?? []), control]);
  }
  return fields;
}

export function shownIn(controls) {
  return controls.flatMap((control) => {
    if (control.options) return [...control.selectedOptions].map(({ value }) => value);
    return !isBox(control) || control.checked ? [control.value] : [];
  });
}

/** The value that the page came with. */
export function servedIn(controls) {
  return controls.flatMap((control) => {
    if (isBox(control)) return control.defaultChecked ? [control.value] : [];
    if (!control.options) return [control.dataset.served ?? control.defaultValue];
    const options = [...control.options];
    const chosen = options.filter((option) => option.defaultSelected);
    const first = options.filter((option) => !option.disabled).slice(0, 1);
    return (chosen.length || control.multiple ? chosen : first).map(({ value }) => value);
  });
}

/** Whether the field still offers every one of `values`. */
export function accepts(controls, values) {
  const choices = controls.flatMap((control) => [...(control.options ?? [control])]);
  const isFree = controls.some((control) => !isBox(control) && !control.options);
  return isFree || values.every((value) => choices.some((choice) => choice.value === value));
}

/** Tells the page's other scripts, as typing would. */
export function fill(controls, values) {
  controls.forEach((control, index) => {
    const before = shownIn([control]);
    if (isBox(control)) control.checked = values.includes(control.value);
    else if (!control.options) control.value = values[index] ?? "";
    else for (const option of control.options) option.selected = values.includes(option.value);
    if (isSame(before, shownIn([control])) || (control.type === "radio" && !control.checked))
      return;
    for (const type of ["input", "change"]) {
      control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  });
}

export function labelOf([control]) {
  const legend = isBox(control) && control.closest("fieldset")?.querySelector("legend");
  const label = legend || control.labels?.[0];
  return (control.getAttribute("aria-label") ?? label?.textContent ?? control.name).trim();
}

/** `values` as the field would show them. */
export function inWords(controls, values) {
  const choices = controls.flatMap((control) => [...(control.options ?? [control])]);
  const say = (value) => {
    const choice = choices.find((each) => each.value === value);
    if (choice && isBox(choice)) return choice.labels[0]?.textContent.trim() ?? value;
    return choice?.label ?? (accepts(controls, [value]) ? value : "a choice that is gone");
  };
  return values.map(say).join(", ") || "nothing";
}
