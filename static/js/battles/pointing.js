// Tells a press that lands where it was meant from one that may have strayed.

let pointer = "touch";

// Safari calls every click a mouse's, but tells the truth about the press before it.
document.addEventListener("pointerdown", (event) => {
  pointer = event.pointerType;
});

export const isKeyboard = (click) => click.detail === 0;

/** A key, or a single click of a mouse. A thumb is never sure. */
export const isSure = (click) => isKeyboard(click) || (pointer === "mouse" && click.detail === 1);

/** Calls `task` with the value of the pressed button's `data-NAME`, and the click. */
export function onPress(parent, name, task) {
  parent.addEventListener("click", (event) => {
    const button = event.target.closest(`[data-${name}]`);
    if (button && !button.closest("[aria-disabled=true]")) task(button.dataset[name], event);
  });
}
