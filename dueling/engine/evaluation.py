"""Judging a position at a glance: a sum of weighted features, in hundredths of a bone."""

from functools import lru_cache
from typing import NamedTuple

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES

from dueling import rules
from dueling.appraisal.cost import power_by_square
from dueling.engine.material import reserve, value_of, value_of_movement
from dueling.engine.pawns import Pawns, relative_rank, survey_pawns
from dueling.engine.weights import FITTED, Weights
from dueling.rules.reach import ReachTable, reach_table
from dueling.rules.state import DuelState

# With this much in summons on the board and to come, a weight's real part counts alone.
FULL_FORCE = 5000
# A piece is cheaper than another only by more than this.
FAIR_TRADE = 150
_GREATEST_PRIZE = 1800
# With no pawn, a smaller lead than this seldom mates.
_MATING_LEAD = 750
# Looking it up is quicker than calling `min`.
_UP_TO_3 = [min(3, count) for count in range(64)]
_DISTANCE = [[chess.square_distance(a, b) for b in chess.SQUARES] for a in chess.SQUARES]
_FROM_CENTRE = [
    max(3 - square % 8, square % 8 - 4) + max(3 - square // 8, square // 8 - 4)
    for square in chess.SQUARES
]


class Profile(NamedTuple):
    """All that is known of one side's summon before it is on any board."""

    value: int
    by_square: list[complex]
    # By the number of squares that it attacks, and by its distance from the enemy wizard.
    mobility: list[complex]
    nearness: list[complex]
    # Seen from the other seat, a movement leads back to the squares that it could come from.
    sources: ReachTable


Attacker = tuple[chess.Square, Profile, chess.Bitboard]


class Forces(NamedTuple):
    """One side's pieces in one position, with the squares that they attack."""

    summons: list[Attacker]
    pawns: Pawns
    wizard: chess.Square
    attacks: chess.Bitboard
    attacks_twice: chess.Bitboard
    # The worth of its summons, and of those yet to be cast.
    on_board: int
    in_hand: int


class _Profiles(dict[rules.Piece, Profile]):
    def __init__(self, setup: rules.Setup, weights: Weights) -> None:
        self._setup, self._weights = setup, weights

    def __missing__(self, piece: rules.Piece) -> Profile:
        movement = self._setup.duelist(piece.color).grimoire[piece.kind].movement
        profile = self[piece] = _profile(movement, piece.color, self._weights)
        return profile


class Evaluator:
    """Judges whatever position a state holds at the time."""

    def __init__(self, state: DuelState, weights: Weights = FITTED) -> None:
        self.profiles = _Profiles(state.setup, weights)
        self._state, self._board, self._weights = state, state.board, weights
        self._prizes = [
            min(_GREATEST_PRIZE, max(map(value_of, hand.unbanned))) if hand.promotion_squares else 0
            for hand in (state.hands[chess.BLACK], state.hands[chess.WHITE])
        ]
        self._pawns: dict[tuple[chess.Bitboard, chess.Bitboard], tuple[Pawns, Pawns]] = {}
        self._reserves: dict[object, int] = {}
        self._places = _wizard_places(weights)

    def judge(self) -> tuple[int, Forces, Forces]:
        """The score for the side to act, its forces, and the other side's."""
        own, other = self.forces()
        pair, phase = self.lead(own, other), phase_of(own, other)
        score = pair.imag + (pair.real - pair.imag) * phase + own.in_hand - other.in_hand
        if score > 0:
            return round(_convertible(score, own, other)), own, other
        return -round(_convertible(-score, other, own)), own, other

    def forces(self) -> tuple[Forces, Forces]:
        """Those of the side to act, and the other's."""
        board, turn = self._board, self._state.turn
        black, white = board.occupied_co
        key = black & board.base.pawns, white & board.base.pawns
        if (pawns := self._pawns.get(key)) is None:
            pawns = self._pawns[key] = (
                survey_pawns(key[0], key[1], chess.BLACK, self._prizes[0], self._weights),
                survey_pawns(key[1], key[0], chess.WHITE, self._prizes[1], self._weights),
            )
        return self._forces_of(turn, pawns[turn]), self._forces_of(not turn, pawns[not turn])

    def lead(self, own: Forces, other: Forces) -> complex:
        """For the side to act. It is linear in the weights, which is what lets them be fitted."""
        turn = self._state.turn
        ours, theirs = self._side(turn, own, other, 3), self._side(not turn, other, own, 0)
        return ours - theirs + self._weights.side[0]

    def _forces_of(self, color: chess.Color, pawns: Pawns) -> Forces:
        board, profiles = self._board, self.profiles
        occupied, pieces = board.occupied, board.pieces
        wizard = (board.base.kings & board.occupied_co[color]).bit_length() - 1
        once = BB_KING_ATTACKS[wizard]
        twice = pawns.attacks_twice | once & pawns.attacks
        once |= pawns.attacks
        summons, value = [], 0
        for square, reach in board.reaches[color].items():
            profile, attacks = profiles[pieces[square]], reach.attacks(occupied)
            summons.append((square, profile, attacks))
            twice |= once & attacks
            once |= attacks
            value += profile.value
        in_hand = self._reserve(color) if self._state.summons_in_play else 0
        return Forces(summons, pawns, wizard, once, twice, value, in_hand)

    def _reserve(self, color: chess.Color) -> int:
        hand = self._state.hands[color]
        key = color, hand.spent, hand.total, hand.castable()
        if key not in self._reserves:
            self._reserves[key] = reserve(self._state, color)
        return self._reserves[key]

    def _side(self, color: chess.Color, own: Forces, other: Forces, threats: int) -> complex:
        """One side's features. `threats` is where its weights start in that table."""
        board, weights = self._board, self._weights
        summons, pawns, wizard, attacks, attacks_twice, _, _ = own
        enemy_summons, enemy_pawns, enemy_wizard, guarded, guarded_twice, _, _ = other
        occupied, friends = board.occupied, board.occupied_co[color]
        own_pawns, enemies = friends & board.base.pawns, occupied ^ friends
        ring, distance = BB_KING_ATTACKS[enemy_wizard], _DISTANCE[enemy_wizard]
        # The wizard guards nothing that is attacked twice.
        held = guarded & ~(ring & attacks_twice & ~guarded_twice)
        roomy, safe = ~(own_pawns | enemy_pawns.attacks), ~(friends | held)

        near_pawns = BB_KING_ATTACKS[wizard] & board.base.pawns
        score = pawns.score + self._places[color][wizard]
        score = score + weights.shelter[_UP_TO_3[(near_pawns & friends).bit_count()]]
        if not pawns.behind >> wizard & 1:
            score = score + weights.wizard_pawns[0]
        if near_pawns & enemies:
            score = score + weights.wizard_pawns[1]

        pressure = attackers = checks = 0
        for square, (_, by_square, mobility, nearness, sources), reached in summons:
            score += by_square[square] + mobility[(reached & roomy).bit_count()]
            score += nearness[distance[square]]
            if reached & ring:
                pressure += (reached & ring).bit_count()
                attackers += 1
            source = sources[enemy_wizard]
            if spots := reached & safe & source.capture_span:
                checks += bool(spots & source.attacks(occupied))
        if pressure or checks:
            flights = (ring & ~(enemies | attacks)).bit_count()
            score += weights.pressure[min(5, pressure)] + weights.attackers[_UP_TO_3[attackers]]
            score += weights.checks[min(2, checks)]
            score += weights.flights[_UP_TO_3[flights]] * (checks + attackers)

        if targets := attacks & enemies:
            if loose := targets & board.base.pawns & ~held:
                score += weights.threats[threats + 2] * loose.bit_count()
            for square, profile, _ in enemy_summons:
                if (mask := BB_SQUARES[square]) & targets:
                    if mask & cheaper_attacks(own, profile.value):
                        score += weights.threats[threats]
                    elif not mask & held:
                        score += weights.threats[threats + 1]

        for square, stop, rank in pawns.passed:
            near, far, occupant, attacker, unstoppable = weights.escort
            way = near * _DISTANCE[wizard][stop] + far * distance[stop]
            if occupied >> stop & 1:
                way += occupant
            elif (guarded & ~attacks) >> stop & 1:
                way += attacker
            score += way * (rank * rank / 36)
            goal = square & 7 | 56 * color
            if not enemy_summons and distance[goal] - (not threats) > 7 - rank:
                score += unstoppable * (rank / 6)
        return score


def phase_of(own: Forces, other: Forces) -> float:
    """From 1 with every summon still there, to 0 with none."""
    return min(1, (own.on_board + other.on_board + own.in_hand + other.in_hand) / FULL_FORCE)


def cheaper_attacks(forces: Forces, value: int) -> chess.Bitboard:
    """The squares that a side attacks with a pawn, or a summon worth clearly less than this."""
    attacked = forces.pawns.attacks
    for _, profile, attacks in forces.summons:
        if profile.value < value - FAIR_TRADE:
            attacked |= attacks
    return attacked


def _convertible(lead: float, leader: Forces, other: Forces) -> float:
    """Shrinks a lead that cannot mate, and steers one that can toward the mate."""
    if other.in_hand or leader.in_hand:
        return lead
    margin = leader.on_board - other.on_board
    if margin < _MATING_LEAD:
        return lead if leader.pawns.attacks else lead / 6
    closeness = 14 - chess.square_manhattan_distance(leader.wizard, other.wizard)
    is_hunt = other.on_board < _MATING_LEAD
    return lead + is_hunt * (30 * _FROM_CENTRE[other.wizard] + 16 * closeness)


@lru_cache(maxsize=4)
def _wizard_places(weights: Weights) -> list[list[complex]]:
    return [
        [
            weights.wizard_rank[min(5, relative_rank(square, color))]
            + weights.wizard_file[min(square % 8, 7 - square % 8)]
            for square in chess.SQUARES
        ]
        for color in (chess.BLACK, chess.WHITE)
    ]


@lru_cache(maxsize=512)
def _profile(movement: rules.Movement, color: chess.Color, weights: Weights) -> Profile:
    value, power = value_of_movement(movement), power_by_square(movement)
    each, by_worth, by_hopping = weights.summon
    by_power, by_attacks, by_nearness = weights.placement
    hops = any(term.gait.hops for term in movement.terms)
    base = each + (by_worth + by_hopping * hops) * (value / 100)
    mean, stake = sum(power) / 64 or 1, 0.3 + min(value, 1200) / 1000
    by_square = [
        base
        + by_power * (stake * (power[square if color else 63 - square] / mean - 1))
        + weights.summon_rank[relative_rank(square, color)]
        for square in chess.SQUARES
    ]
    # A hopper attacks only what is past a screen, so it has few targets at any time.
    usual = 2 if hops else max(1, mean / 1.6)
    mobility = [by_attacks * (stake * ((count / usual) ** 0.5 - 1)) for count in range(65)]
    nearness = [by_nearness * (stake * (4 - distance)) for distance in range(8)]
    return Profile(value, by_square, mobility, nearness, reach_table(movement, not color))
