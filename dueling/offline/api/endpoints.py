from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from dueling import rules
from dueling.duels.queries import get_duel
from dueling.duels.terms import Terms
from dueling.offline import queries, services
from dueling.offline.api import shapes
from dueling.offline.choices import Dispute
from dueling.offline.holdings import holdings
from dueling.offline.sent import SentDuel
from dueling.offline.steps import Steps
from dueling.table.snapshot import Snapshot
from dueling.tournaments.queries import get_any_pairing, get_tournament
from larp.base.refusals import Invalid
from larp.campaign.api.base import CampaignEndpoint, Viewed, named
from larp.campaign.campaigns.roles import Role

Json = dict[str, Any]


class _ForReferees(CampaignEndpoint):
    readers = writers = Role.REFEREE

    def reply(self, shape: Any, subject: object, *, many: bool = False) -> Any:
        return shape(subject, many=many, context={"viewer": self.viewer}).data

    def holdings(self) -> Response:
        held = holdings(self.viewer) | {"csrf_token": get_token(self.request._request)}
        return Response(self.reply(shapes.HoldingsSerializer, held))


class Holdings(_ForReferees):
    @extend_schema(responses=shapes.HoldingsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """All that your phone may hold, to referee out of range."""
        return self.holdings()


class Taking(_ForReferees):
    @extend_schema(request=shapes.TakingSerializer, responses=shapes.HoldingsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Take a duel on. One that is waiting opens with no Praxis, and the site's clocks wait."""
        viewer, values = self.viewer, self.read(shapes.TakingSerializer)
        if len(values) != 1:
            raise Invalid.field("duel", "Name one duel, one pairing or one tournament.")
        if "duel" in values:
            self.write(services.take_on, viewer, get_duel(viewer, values["duel"]))
        elif "pairing" in values:
            self.write(services.take_on_game, viewer, get_any_pairing(viewer, values["pairing"]))
        else:
            self.write(services.take_on_round, viewer, get_tournament(viewer, values["tournament"]))
        return self.holdings()


class HandingBack(_ForReferees):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Take a duel off the phone that has it."""
        self.write(services.hand_back, self.viewer, get_duel(self.viewer, duel_id))
        return Response(status=204)


class PhoneCopyList(_ForReferees):
    @extend_schema(
        parameters=[shapes.PhoneCopyFilterSerializer],
        responses=shapes.PhoneCopySerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        """The duels that phones have sent, newest first."""
        wanted = self.filters(shapes.PhoneCopyFilterSerializer)
        page = self.page_of(queries.phone_copies(self.viewer).filter(**wanted))
        return self.get_paginated_response(self.reply(shapes.PhoneCopySerializer, page, many=True))

    @extend_schema(request=shapes.SentDuelSerializer, responses=shapes.DuelReceiptSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Send a duel, finished or not. It counts once, and one that conflicts is kept."""
        values = dict(self.read(shapes.SentDuelSerializer))
        content = SentDuel(
            duel=_text(values.pop("duel")),
            pairing=_text(values.pop("pairing")),
            is_separate=values.pop("is_separate"),
            white=_seat(values.pop("white")),
            black=_seat(values.pop("black")),
            setup=values.pop("setup"),
            steps=values.pop("steps"),
            terms=Terms.from_json(values.pop("terms", {})).to_json(),
        )
        copy = services.receive(self.viewer, services.Sending(content=content, **values))
        return Response(self.reply(shapes.DuelReceiptSerializer, copy))


class PhoneCopyDetail(_ForReferees):
    @extend_schema(responses=shapes.DisputeSerializer)
    def get(self, request: Request, slug: str, copy_id: UUID) -> Response:
        """Both sides of a duel from a phone, for an impartial referee."""
        dispute = Dispute(self.viewer, queries.get_copy(self.viewer, copy_id))
        comparison, game = dispute.comparison, dispute.comparison.game
        shown = Viewed(
            dispute.copy,
            dispute,
            version=dispute.version,
            site=game and _side(game.now, comparison.site_steps),
            phone=_side(comparison.phone_end, comparison.sent.steps),
            faults=[
                {"code": each.code, "message": each.message, "card": each.card and _card(each.card)}
                for each in dispute.faults
            ],
            choices=map(asdict, dispute.choices),
        )
        return Response(self.reply(shapes.DisputeSerializer, shown))


class Settling(_ForReferees):
    @extend_schema(request=shapes.SettlingSerializer, responses=shapes.PhoneCopySerializer)
    def post(self, request: Request, slug: str, copy_id: UUID) -> Response:
        """Settle a conflict, by one of its `choices`."""
        copy = queries.find_copy(self.viewer, copy_id)
        copy = self.write(
            services.settle, self.viewer, copy, **self.read(shapes.SettlingSerializer)
        )
        return Response(self.reply(shapes.PhoneCopySerializer, copy))


class Naming(_ForReferees):
    @extend_schema(request=shapes.NamingSerializer, responses=shapes.PhoneCopySerializer)
    def post(self, request: Request, slug: str, copy_id: UUID) -> Response:
        """Say who a missing duelist is. The duel then counts, if nothing else is amiss."""
        copy, everyone = queries.find_copy(self.viewer, copy_id), self.viewer.campaign.characters
        values = self.read(shapes.NamingSerializer)
        chosen = {side: named(everyone.all(), wanted, side) for side, wanted in values.items()}
        copy = self.write(services.name_duelists, self.viewer, copy, chosen)
        return Response(self.reply(shapes.PhoneCopySerializer, copy))


def _text(value: UUID | None) -> str | None:
    return None if value is None else str(value)


def _seat(values: Json) -> dict[str, str]:
    return {name: str(values[name]) for name in ("character", "name", "draws_on")}


def _card(formula: rules.Formula) -> Json:
    return {"code": formula.code} | formula.to_json()


def _side(now: Snapshot, steps: Steps) -> Json:
    return now.to_json() | {"situation": now.situation, "steps": steps}
