"""What each fighter takes away from a finished battle."""

from dataclasses import dataclass

from larp.arena.rules.state import Battle, BattleResult, Fighter


@dataclass(frozen=True)
class Earning:
    fighter: int
    side: int
    ref: str
    knockouts: int
    was_knocked_out: bool
    won: bool
    experience: int
    coins: int


def counts(battle: Battle) -> bool:
    """Whether the battle pays: it is over, and was not conceded before it was really fought."""
    if battle.outcome is None:
        return False
    return (
        battle.outcome.reason != "conceded"
        or battle.round >= battle.setup.settings.earning_round
        or any(each.is_out for each in battle.fighters)
    )


def earnings(battle: Battle) -> list[Earning]:
    if battle.outcome is None or not counts(battle):
        return []
    return [_earning(battle, battle.outcome, each) for each in battle.fighters]


def _earning(battle: Battle, outcome: BattleResult, fighter: Fighter) -> Earning:
    settings, won = battle.setup.settings, outcome.winner == fighter.side
    experience, coins = fighter.knockouts * settings.knockout_experience, 0
    if won or outcome.reason != "conceded":
        experience += settings.battle_experience + settings.win_experience * won
        if battle.setup.is_classic:
            coins = settings.win_coins if won else settings.battle_coins
    return Earning(
        fighter.id,
        fighter.side,
        fighter.card.ref,
        fighter.knockouts,
        fighter.is_out,
        won,
        experience,
        coins,
    )
