// The designer. The movement field is the whole design, and the server works out all the rest.
// Requests go one at a time, so quick taps build on each other and replies keep their order.

import { get, Refusal } from "../api.js";
import { byId } from "../dom.js";
import { buildDiagram } from "./diagram.js";
import { showMarkup } from "./grid.js";
import { buildTryout } from "./tryout.js";

const PAUSE_MS = 150;
const MEND_FIRST =
  "The movement typed below cannot be read. Mend it or press Undo, then tap again.";
const CARD = ["name", "type", "icon", "flavour", "code", "cost", "limit", "rarity"];
const DESIGN = ["name", "movement", "type", "icon", "flavour"];
const OWN_EDIT = "designer";

/** Tells the form, so that whatever keeps its draft hears of taps as it does of typing. */
function fill(input, value) {
  input.value = value;
  input.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: OWN_EDIT }));
}

function start(designer) {
  const form = designer.closest("form");
  const field = (name) =>
    form.querySelector(`[data-design=${name}]:is(:checked, :not([type=radio]))`);
  const typed = (name) => field(name)?.value ?? form.dataset[name] ?? "";
  const movement = field("movement");
  const earlier = [];
  let shown = movement.value;
  let queue = Promise.resolve();
  let waiting = 0;
  // Counts the edits that were not taps. One of them outranks every tap and reply before it.
  let edits = 0;
  let pause;
  let ownCode = "";
  let suggestedCost;

  const drawDiagram = buildDiagram((tap) => {
    const editsThen = edits;
    enqueue(() => (edits === editsThen ? tap : undefined));
  });
  const tryout = buildTryout(enqueue);

  function enqueue(change = () => {}) {
    waiting += 1;
    designer.setAttribute("aria-busy", "true");
    queue = queue
      .then(() => refresh(change()))
      .catch((error) => (error instanceof Refusal ? complain(error.message) : reportError(error)))
      .finally(() => {
        waiting -= 1;
        designer.setAttribute("aria-busy", waiting > 0);
      });
  }

  async function refresh(tap = {}) {
    const editsThen = edits;
    const query = new URLSearchParams([
      ...["movement", ...CARD].map((name) => [name, typed(name)]),
      ...Object.entries(tap),
      ...tryout.position(),
    ]);
    const reply = await get(`${designer.dataset.preview}?${query}`);
    if (edits !== editsThen) return;
    // The browser may have filled the field without an event.
    if (movement.value !== query.get("movement")) return enqueue();
    complain(tap.tool && !reply.readable ? MEND_FIRST : (reply.problem ?? ""));
    designer.classList.toggle("behind", !reply.readable);
    byId("design-fault").textContent = reply.fault ?? "";
    movement.setAttribute("aria-invalid", !reply.readable);
    byId("design-undo").disabled = reply.readable && reply.movement === shown && !earlier.length;
    if (!reply.readable) return tryout.draw({}, typed("icon") || "summon");
    if (reply.movement !== movement.value.trim()) fill(movement, reply.movement);
    if (reply.movement !== shown) {
      earlier.push(shown);
      byId(`${movement.id}_error`)?.remove();
    }
    shown = reply.movement;
    show(reply);
    if (query.get("name") === typed("name")) offerCode(reply.code);
  }

  function show(reply) {
    suggestedCost = reply.suggested_cost;
    drawDiagram(reply);
    tryout.draw(reply, typed("icon") || "summon");
    byId("design-words").textContent = reply.words ?? "Tap a square to give it a move.";
    showMarkup(byId("design-appraisal"), reply.appraisal);
    showMarkup(byId("design-card"), reply.card);
    for (const each of form.querySelectorAll("[data-until-designed]")) each.hidden = !!shown;
    for (const each of form.querySelectorAll("[data-once-designed]")) each.hidden = !shown;
    byId("design-take-cost")?.replaceChildren(`Use the suggested cost: ${suggestedCost}`);
    if (byId("design-lab")) {
      const cost = typed("cost") || suggestedCost;
      byId("design-lab").search = new URLSearchParams({ movement: shown, cost });
    }
    if ("designInAddress" in form.dataset) {
      const design = DESIGN.map((name) => [name, typed(name)]).filter(([, value]) => value);
      history.replaceState(null, "", `?${new URLSearchParams(design)}`);
    }
  }

  function complain(problem) {
    byId("design-problem").textContent = problem;
    byId("design-problem").hidden = !problem;
    const wasTapped = byId("design-grid").contains(document.activeElement);
    if (problem && wasTapped) byId("design-problem").scrollIntoView({ block: "nearest" });
  }

  /** Follows the name until its designer types a code of their own. */
  function offerCode(code) {
    const input = field("code");
    if (!input || !code || input === document.activeElement) return;
    if (![ownCode, ""].includes(input.value) || input.value === code) return;
    ownCode = code;
    fill(input, code);
    enqueue();
  }

  function rewrite(text) {
    edits += 1;
    fill(movement, text);
    enqueue();
  }

  form.addEventListener("input", (event) => {
    if (!event.target.dataset.design || event.detail === OWN_EDIT) return;
    if (event.target === movement) edits += 1;
    clearTimeout(pause);
    pause = setTimeout(enqueue, PAUSE_MS);
  });

  // A tap that is still on its way belongs in what is saved.
  form.addEventListener("submit", (event) => {
    if (!waiting) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    queue.then(() => setTimeout(() => (event.submitter ?? form.querySelector(".primary")).click()));
  });

  const presets = byId("design-presets");
  for (const button of presets.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      presets.open = false;
      presets.querySelector("summary").focus();
      rewrite(button.value);
    });
  }
  byId("design-clear").addEventListener("click", () => rewrite(""));
  byId("design-undo").addEventListener("click", () =>
    enqueue(() => {
      // Text that cannot be read is undone first.
      if (movement.value.trim() === shown) shown = earlier.pop() ?? shown;
      fill(movement, shown);
    }),
  );
  byId("design-appraisal").addEventListener("click", (event) => {
    const { remedy } = event.target.dataset;
    if (!remedy || movement.value.trim() !== shown) return;
    byId("design-appraised").focus({ preventScroll: true });
    rewrite(remedy);
  });
  byId("design-take-cost")?.addEventListener("click", () =>
    enqueue(() => {
      if (suggestedCost) fill(field("cost"), suggestedCost);
    }),
  );

  tryout.draw({}, typed("icon") || "summon");
  enqueue();
}

if (byId("designer")) start(byId("designer"));
