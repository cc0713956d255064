// The battle put into words, without its dice.

import { distance, includes } from "./geometry.js";

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Nothing here is certain or hopeless, so rounding must not say so. */
export const percent = (chance) => `${Math.min(99, Math.max(1, Math.round(chance * 100)))}%`;

export const gearOf = (card) => card.gear.map((key) => key.replaceAll("_", " "));

export function conditions(battle, fighter) {
  return [
    fighter.is_chief && "chief",
    battle.carrier === fighter.id && "carries the relic",
    fighter.is_defending && "defending",
    ...fighter.runes.map((key) => `${battle.runes[key].name} rune`),
  ].filter(Boolean);
}

export function describeFighter(battle, fighter) {
  const health = fighter.is_out ? "knocked out" : `${fighter.hp} of ${fighter.card.hp} HP`;
  const whose = `${battle.sides[fighter.side].name}'s ${fighter.name}`;
  return [whose, health, ...conditions(battle, fighter)].join(", ");
}

export function describeCell({ board, relic, sides }, cell) {
  const owner = sides[board.homes.findIndex((home) => includes(home, cell))];
  return [
    includes(board.obstacles, cell) && "obstacle",
    relic && distance(relic, cell) === 0 && "the relic",
    includes(board.hill, cell) && "on the hill",
    owner && `${owner.name}'s home`,
  ].filter(Boolean);
}

export function nearestEnemy(battle, cell) {
  const enemies = battle.fighters.filter((each) => each.cell && each.side !== battle.side);
  const [enemy] = enemies.sort((a, b) => distance(a.cell, cell) - distance(b.cell, cell));
  return enemy ? `${distance(enemy.cell, cell)} from ${enemy.name}` : "";
}

/** One sentence, or none for an event that the page shows in another way. */
export function tell(battle, event) {
  const { name, side } = battle.fighters[event.fighter] ?? {};
  const team = battle.sides[side ?? event.side]?.name;
  const sentences = {
    pick: () => `${team} takes ${name}.`,
    deploy: () => `${name} takes the field.`,
    chief: () => `${team} names ${name} as chief.`,
    round: () => `Round ${event.round}.`,
    move: () => `${name} moves ${counted(event.path.length - 1, "step")}.`,
    attack: () => {
      const target = battle.fighters[event.target].name;
      const blow = event.hit ? `hits ${target} for ${event.damage}` : `misses ${target}`;
      return `${name} ${blow}${event.rerolled ? " on a second try" : ""}.`;
    },
    knockout: () => `${name} is knocked out.`,
    defend: () => `${name} defends.`,
    rune: () => `${name} uses ${battle.runes[event.rune].name}.`,
    heal: () => `${name} regains ${event.amount} HP.`,
    relic_taken: () => `${name} picks up the relic.`,
    relic_dropped: () => `${name} drops the relic.`,
    score: () => `${team} scores for the hill.`,
  };
  return sentences[event.kind]?.() ?? "";
}

export function whatIsLeft({ legal, terms }) {
  const move =
    terms.rules === "classic" ? `${legal.move_left} MP` : counted(legal.move_left, "step");
  return `${move}, ${counted(legal.attacks_left, "attack")} left`;
}

/** Whose turn it is, and for what. */
export function situation({ battle, isShared }) {
  if (battle.is_over) return battle.outcome.text;
  const { name } = battle.sides[battle.side];
  if (battle.phase === "fight") {
    const fighter = battle.fighters[battle.active].name;
    return battle.legal && !isShared ? `Your turn: ${fighter}` : `${fighter} acts for ${name}`;
  }
  const task = { draft: "pick a fighter", deploy: "place a fighter", chiefs: "name a chief" };
  if (!battle.legal) return `Waiting for ${name} to ${task[battle.phase]}`;
  return `${isShared ? `${name}'s` : "Your"} turn: ${task[battle.phase]}`;
}
