"""How a result becomes an Imbalance, how one changes, and who is vanquished by it."""

from larp.base.tabletop.moves import Play
from larp.base.words import quoted
from larp.scenes.rules.ripples.imbalances import Draft, Imbalance, Means, aggravation_after
from larp.scenes.rules.ripples.kinds import RANKS, rank_of
from larp.scenes.rules.ripples.state import Participant, State


def inflict(
    state: State, bearer: Participant, kind: str, result: int, attacker: str, cause: str, play: Play
) -> None:
    rules = state.rules
    if not rank_of(result):
        play.tell(f"{bearer.name} takes no lasting harm from it.", tone="good")
        return
    imbalance = bearer.condition.worsened_by(kind, rules)
    aggravation = aggravation_after(result, imbalance, rules)
    capped = f", at most {rules.most_aggravation}" if aggravation == rules.most_aggravation else ""
    if imbalance is None:
        old_rank = 0
        imbalance = bearer.condition.add(kind, aggravation, play.now)
        imbalance.cause = cause
        text = f"{bearer.name} suffers a {RANKS[imbalance.rank]} {kind} Imbalance."
        play.tell(text, f"aggravation {aggravation}{capped}", tone="bad")
    else:
        old_rank = imbalance.rank
        sums = f"the greater of {result} and {imbalance.aggravation} + {rules.worsening}{capped}"
        _change(bearer, imbalance, aggravation, f"{sums}: aggravation {aggravation}", play)
        imbalance.resting_since = play.now.at
    if imbalance.rank >= rules.vanquishing_rank:
        vanquish(state, bearer, attacker, play)
    if imbalance.rank != old_rank:
        imbalance.attacker = attacker
        # Play does not stop to word the wounds of an NPC who has no more rolls to make.
        is_done = bearer.is_npc and (state.phase != "conflict" or bearer.standing != "standing")
        imbalance.draft = None if is_done else Draft()


def adjust(
    state: State,
    bearer: Participant,
    imbalance: Imbalance,
    change: int,
    means: Means,
    story: str,
    play: Play,
) -> None:
    """Change an Imbalance by a treatment, which may end it or make it worse."""
    old, old_rank = imbalance.aggravation, imbalance.rank
    most = max(old, state.rules.most_aggravation)
    sums = f"aggravation {old} {'+' if change > 0 else '-'} {abs(change)} = {old + change}"
    if not rank_of(old + change):
        play.tell(f"{bearer.name} is free of {quoted(imbalance.name)}.", sums, tone="good")
        bearer.condition.end(imbalance, means, play.now.title, story, play.now)
        return
    sums += f", at most {most}" if old + change > most else ""
    _change(bearer, imbalance, min(old + change, most), sums, play)
    if imbalance.rank != old_rank:
        imbalance.attacker = ""
        imbalance.draft = Draft() if imbalance.needs_wording and not bearer.is_npc else None
        if old_rank < state.rules.vanquishing_rank <= imbalance.rank:
            vanquish(state, bearer, "", play)


def _change(
    bearer: Participant, imbalance: Imbalance, aggravation: int, sums: str, play: Play
) -> None:
    old, old_name, old_rank = imbalance.aggravation, imbalance.name, imbalance.rank
    imbalance.set_aggravation(aggravation)
    verb = "eases" if aggravation < old else "worsens" if aggravation > old else "is unchanged"
    rank = f"{'still' if imbalance.rank == old_rank else 'now'} {RANKS[imbalance.rank]}"
    renamed = f": {quoted(imbalance.name)}" if imbalance.name != old_name else ""
    text = f"{bearer.name}'s {quoted(old_name)} {verb}, and is {rank}{renamed}."
    play.tell(text, sums, tone="good" if aggravation < old else "bad")


def vanquish(state: State, fallen: Participant, victor: str, play: Play) -> None:
    if fallen.standing != "vanquished":
        fallen.standing, fallen.victor = "vanquished", victor
        narrates = f" {state[victor].name} narrates the defeat." if victor else ""
        play.tell(f"{fallen.name} is vanquished.{narrates}", tone="bad")
