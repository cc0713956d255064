"""What axe-core finds on a page in both themes, and whether it scrolls sideways."""

from axe_playwright_python.sync_playwright import Axe

_SOURCE = Axe().axe_script

# The hundredth card of a pack has the faults of the first, and axe takes seconds over them.
# They are only left out of its search, since the page's scripts may still need them.
_REPEATS = """() => {
  const repeats = [];
  if (document.querySelectorAll("main *").length < 200) return repeats;
  const within = (each) => [each, ...each.querySelectorAll(":not(svg *)")];
  const leftOut = new Set();
  const shape = (each) => [each.tagName, each.getAttribute("class"), each.getAttributeNames()];
  const named = "[aria-labelledby], [aria-describedby]";
  const wanted = [...document.querySelectorAll(named)].flatMap((each) =>
    (each.getAttribute("aria-labelledby") ?? each.getAttribute("aria-describedby")).split(" "));
  for (const parent of document.querySelectorAll("main, main *:not(tr, svg, svg *)")) {
    if (leftOut.has(parent) || parent.children.length < 3) continue;
    const seen = {};
    for (const child of parent.children) {
      if (wanted.includes(child.id) || /^H[1-6]$/.test(child.tagName)) continue;
      const kind = [...new Set(within(child).map((each) => `${shape(each)}`))].sort().join();
      seen[kind] = (seen[kind] ?? 0) + 1;
      if (seen[kind] <= 2) continue;
      repeats.push(child);
      for (const each of within(child)) leftOut.add(each);
    }
  }
  return repeats;
}"""

# Contrast is the dearest rule. While axe stays loaded, it judges each look of text twice at most.
_SPARE_REPEATS = """() => {
  if (window.looks) return;
  window.looks = {};
  const backdrop = (node) => {
    if (!node) return "";
    const { backgroundColor, opacity } = getComputedStyle(node);
    const own = `${backgroundColor} ${opacity}`;
    return backdrop(node.parentElement) + (own === "rgba(0, 0, 0, 0) 1" ? "" : own);
  };
  const rule = axe._audit.rules.find((each) => each.id === "color-contrast");
  const matches = rule.matches;
  rule.matches = (node, ...rest) => {
    const { color, fontSize, fontWeight } = getComputedStyle(node);
    const look = [node.getAttribute("class"), color, fontSize, fontWeight, backdrop(node)].join();
    if (looks[look] >= 2 || !matches(node, ...rest)) return false;
    looks[look] = (looks[look] ?? 0) + 1;
    return true;
  };
}"""

_CHECK = """async ([width, mayThinOut]) => {
  const root = document.documentElement;
  await document.fonts.ready;
  const found = root.scrollWidth > width ? ["scrolls sideways"] : [];
  if (mayThinOut) (SPARE_REPEATS)();

  // Axe passes over text on a gradient, and the whole page has one, so it sees the colour below.
  const plain = new CSSStyleSheet();
  const off = ["background-image", "transition", "animation"];
  plain.replaceSync(`* { ${off.map((each) => `${each}: none !important;`).join(" ")} }`);
  document.adoptedStyleSheets = [plain];
  const own = root.dataset.theme;
  const colours = { runOnly: ["color-contrast", "link-in-text-block"] };
  for (const [theme, rules] of [[own === "dark" ? "light" : "dark", colours], [own, {}]]) {
    root.dataset.theme = theme;
    const options = { ...rules, preload: false, resultTypes: ["violations"] };
    const exclude = mayThinOut ? (FIND_REPEATS)() : [];
    const { violations } = await axe.run({ exclude }, options);
    found.push(...violations.map((each) => `${each.id} (${theme}): ${each.nodes[0].html}`));
  }
  document.adoptedStyleSheets = [];
  return found.map((each) => each.slice(0, 200));
}""".replace("FIND_REPEATS", _REPEATS).replace("SPARE_REPEATS", _SPARE_REPEATS)


def problems(page, *, may_thin_out=False):
    """Only colours differ between the themes, so the other theme gets only the colour rules."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SOURCE)
    return page.evaluate(_CHECK, [page.viewport_size["width"], may_thin_out])
