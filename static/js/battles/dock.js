// Under the field: the buttons for what is legal now. Each keeps its place whether offered or not.

import { runeArt } from "../arena_art.js";
import { byId } from "../dom.js";
import { onSingleTap, rest } from "../taps.js";
import { button, emblem, fill, text } from "./cards.js";
import { nextToPlace } from "./choices.js";
import { onPress } from "./pointing.js";

export function connectDock(session) {
  // A played rune leaves a gap, or the next would slide under a bouncing thumb.
  const brought = [new Set(), new Set()];
  const sideInHand = () => session.seat ?? session.battle.side;

  byId("confirm").addEventListener("click", () => session.act(session.picked.action));
  byId("see-card").addEventListener("click", () => session.inspect(session.picked.target.id));
  byId("take-over").addEventListener("click", () => session.takeOver());
  // These two uncover buttons that a bouncing thumb would press.
  for (const id of ["take-over", "close-card"]) {
    byId(id).addEventListener("click", () => {
      for (const beneath of ["runes", "end-turn"]) rest(byId(beneath));
    });
  }
  onSingleTap(byId("defend"), () => session.act({ kind: "defend" }));
  onSingleTap(byId("end-turn"), () => session.act({ kind: "end" }));
  onSingleTap(byId("place-rest"), () => session.request("place-rest/", { side: sideInHand() }));
  onPress(byId("runes"), "rune", (rune) => session.act({ kind: "rune", rune }));
  onPress(byId("reserves"), "fighter", (id) => {
    session.reserve = Number(id);
    session.pick(null);
  });

  session.onDraw((battle) => {
    const { picked, awaitsHandOver, isBehind } = session;
    const legal = awaitsHandOver ? null : session.legal;
    const side = battle.sides[sideInHand()];
    const isOurs = Boolean(side?.is_yours) && !awaitsHandOver;
    const hasReserves = battle.fighters.some((each) => each.side === sideInHand() && !each.cell);

    byId("hand-over").hidden = !awaitsHandOver || isBehind;
    byId("hand-over").className = `hand-over side-${battle.side}`;
    for (const name of byId("hand-over").querySelectorAll("bdi")) name.textContent = side?.name;
    byId("actions").hidden = !isOurs || battle.is_over || battle.phase === "draft";
    byId("confirm").hidden = !picked;
    byId("confirm").textContent = picked?.verb ?? "";
    byId("see-card").hidden = !picked?.target;
    byId("defend").hidden = !legal?.can_defend;
    byId("end-turn").hidden = !legal?.can_end;
    byId("place-rest").hidden = battle.phase !== "deploy" || !hasReserves || side.places_itself;

    const hand = isOurs && battle.phase === "fight" ? (side.runes ?? []) : null;
    for (const key of hand ?? []) brought[sideInHand()].add(key);
    const keys = hand ? [...brought[sideInHand()]] : [];
    fill("runes", ...keys.map((key) => rune(battle, key, hand, legal?.runes.includes(key))));
    fill(
      "reserves",
      ...(legal?.to_deploy ?? []).map((id) => reserve(session, battle.fighters[id])),
    );
  });
}

function rune(battle, key, hand, isLegal) {
  const { name, effect } = battle.runes[key];
  const count = hand.filter((each) => each === key).length;
  if (!count) return text("span", "gap");
  const title = text("b", "rune-name", runeArt(key), count > 1 ? `${name} ×${count}` : name);
  const properties = { className: "rune", ariaDisabled: String(!isLegal) };
  return button({ rune: key }, properties, title, " ", text("small", "", effect));
}

function reserve(session, fighter) {
  const ariaPressed = String(fighter.id === nextToPlace(session));
  return button({ fighter: fighter.id }, { ariaPressed }, emblem(fighter), fighter.name);
}
