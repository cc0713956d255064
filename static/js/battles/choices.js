// What a tap on the field may do now, from the server's list of what is legal.

import { keyOf } from "./geometry.js";
import { counted, describeCell, nearestEnemy, percent } from "./words.js";

/** The fighter who goes where the player taps next. */
export function nextToPlace({ legal, reserve }) {
  return legal.to_deploy.includes(reserve) ? reserve : legal.to_deploy[0];
}

function move(battle, { cell, path, cost, attacks_after }) {
  const fighter = battle.fighters[battle.active];
  const length = battle.terms.rules === "classic" ? `${cost} MP` : counted(cost, "step");
  const costsAttacks = attacks_after < battle.legal.attacks_left;
  const left = attacks_after ? counted(attacks_after, "attack") : "no attack";
  return {
    action: { kind: "move", cell },
    cell,
    mark: costsAttacks && !attacks_after ? "dot far" : "dot",
    path,
    ghost: fighter,
    verb: "Move here",
    details: [length, nearestEnemy(battle, cell), costsAttacks && `leaves ${left}`],
  };
}

function attack(battle, { fighter, chance }) {
  const target = battle.fighters[fighter];
  return {
    action: { kind: "attack", fighter },
    cell: target.cell,
    mark: "target",
    badge: percent(chance),
    target,
    verb: "Attack",
    details: [`${percent(chance)} to hit ${target.name}`],
  };
}

function deploy(fighter, cell) {
  const action = { kind: "deploy", fighter: fighter.id, cell };
  return { action, cell, mark: "dot", ghost: fighter, verb: "Place here", details: [fighter.name] };
}

function chief(target) {
  const action = { kind: "chief", fighter: target.id };
  const details = [`you lose if ${target.name} falls`];
  return { action, cell: target.cell, mark: "candidate", target, verb: "Make chief", details };
}

/** Each choice by its cell's key. */
export function fieldChoices(session) {
  const { battle, legal } = session;
  if (!legal) return new Map();
  const reserve = battle.fighters[nextToPlace(session)];
  const choices = [
    ...legal.steps.map((step) => move(battle, step)),
    ...legal.targets.map((target) => attack(battle, target)),
    ...(reserve ? legal.home.map((cell) => deploy(reserve, cell)) : []),
    ...legal.chiefs.map((id) => chief(battle.fighters[id])),
  ];
  for (const choice of choices) {
    const ground = choice.path ? describeCell(battle, choice.cell) : [];
    choice.key = keyOf(choice.cell);
    choice.text = `${choice.verb}: ${[...choice.details.filter(Boolean), ...ground].join(", ")}`;
  }
  return new Map(choices.map((choice) => [choice.key, choice]));
}
