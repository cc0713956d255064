// Changes a page in place, so that what is open, typed or focused stays so.

/** Elements with one key are the same thing, before and after. */
function keyOf(node) {
  const form = node.matches("li, details") ? node.querySelector("form") : node;
  const names = [node.getAttribute("id") ?? node.classList[0], node.getAttribute("name")];
  return [node.nodeName, ...names, form?.getAttribute("action")].join(" ");
}

function copyAttributes(shown, wanted) {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

/** Gives `shown` the contents of `wanted`, which is used up, but for what `isLeftAlone`. */
export function morph(shown, wanted, isLeftAlone = () => false) {
  const spare = [...shown.children];
  const children = [...wanted.childNodes].map((child) => {
    if (child.nodeType !== Node.ELEMENT_NODE) return child;
    const key = keyOf(child);
    const index = spare.findIndex((each) => keyOf(each) === key);
    if (index < 0) return child;
    const [kept] = spare.splice(index, 1);
    if (!kept.isEqualNode(child) && !isLeftAlone(kept, child)) {
      copyAttributes(kept, child);
      morph(kept, child, isLeftAlone);
    }
    return kept;
  });
  // What a script has added with `data-stays` is in no copy from the server.
  children.unshift(...spare.filter((each) => each.matches("[data-stays]")));
  for (const child of [...shown.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (shown.childNodes[index] !== child) shown.insertBefore(child, shown.childNodes[index]);
  });
}
