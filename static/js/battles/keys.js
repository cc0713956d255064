// Shortcuts, which work only while the focus is in the battle, and keeping the focus there.

import { byId } from "../dom.js";

export function connectKeys(session, field, playback) {
  const cellsOf = (ids) => ids.map((id) => session.battle.fighters[id]?.cell).filter(Boolean);
  const everyone = () => session.battle.fighters.map(({ id }) => id);
  const targets = () => session.legal?.targets.map(({ fighter }) => fighter) ?? [];
  const keys = {
    t: () => field.focusNext(cellsOf([...targets(), ...(session.legal?.chiefs ?? [])])),
    f: () => field.focusNext(cellsOf(everyone())),
    a: () => field.focusNext(cellsOf([session.battle.active])),
    c: () => session.inspect(field.fighterAtCursor?.id ?? null),
    d: () => byId("defend").offsetParent && session.act({ kind: "defend" }),
    e: () => byId("end-turn").offsetParent && session.act({ kind: "end" }),
    escape: () => session.pick(null),
  };

  session.root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isRune = /^[1-9]$/.test(key);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A held Enter would attack again, and a held E end turn after turn.
    if (event.repeat && key === "enter") event.preventDefault();
    if (event.repeat || !(key in keys || isRune)) return;
    const wasBehind = session.isBehind;
    playback.skip();
    // A key that was pressed before the turn could be seen does nothing that lasts.
    if (wasBehind && (isRune || key === "d" || key === "e")) return;
    if (isRune) byId("runes").children[key - 1]?.click();
    else keys[key]();
  });
}

/** When the focused button is withdrawn, the field takes the focus. Connect this last. */
export function keepFocus(session, field) {
  let focused = null;
  document.addEventListener("focusin", (event) => {
    focused = session.root.contains(event.target) ? event.target : null;
  });
  session.onDraw(({ phase }) => {
    if (!focused || focused.offsetParent) return;
    if (phase === "draft") byId("pool").firstElementChild.focus({ preventScroll: true });
    else field.focus();
  });
}
