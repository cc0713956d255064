from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.lab import queries, questions, services
from dueling.lab.launcher import tend_queue
from dueling.lab.models import Run
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, public_id
from larp.campaign.campaigns.roles import Role


class LabGamesSerializer(StrictSerializer):
    games = serializers.IntegerField(
        min_value=questions.LEAST_GAMES, max_value=questions.MOST_GAMES, required=False
    )


class LabQuestionSerializer(LabGamesSerializer):
    question = serializers.ChoiceField(questions.KINDS)
    formula = serializers.CharField(required=False, help_text="For `worth`: a code.")
    movement = serializers.CharField(
        required=False, max_length=64, help_text="For `worth`, in place of `formula`."
    )
    cost = serializers.IntegerField(
        required=False, help_text="The movement's. If left out, the suggested cost."
    )
    tradition = serializers.CharField(default="arcane", help_text="A tradition's key.")
    formulas = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Codes in play. If left out, all."
    )
    seed = serializers.IntegerField(required=False, help_text="If left out, a random one.")


class LabFindingSerializer(StrictSerializer):
    verdict = serializers.CharField(help_text="For people: the wording may change.")
    sentences = serializers.ListField(child=serializers.CharField())


class LabRunSerializer(StrictSerializer):
    id = public_id()
    title = serializers.CharField(source="__str__")
    state = serializers.ChoiceField(Run.State.values)
    done = serializers.IntegerField(help_text="Games played.")
    total = serializers.IntegerField()
    seconds = serializers.FloatField(help_text="Spent playing so far.")
    asked_at = serializers.DateTimeField()
    inputs = serializers.DictField(help_text="Frozen, as `bonecaster lab --json` prints them.")
    report = serializers.DictField(allow_null=True, help_text="The figures, once finished.")
    finding = LabFindingSerializer(allow_null=True)


class _Lab(CampaignEndpoint):
    serializer_class = LabRunSerializer
    readers = writers = Role.STAFF


class RunList(_Lab):
    @extend_schema(responses=LabRunSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The balance lab's runs, newest first."""
        tend_queue()
        return self.paged(LabRunSerializer, queries.runs(self.viewer))

    @extend_schema(request=LabQuestionSerializer, responses={201: LabRunSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queue a run, of 200 games unless told. Fetch it again to follow its progress."""
        run = self.write(services.start_run, self.viewer, **self.read(LabQuestionSerializer))
        return Response(LabRunSerializer(run).data, status=201)


class RunDetail(_Lab):
    def get(self, request: Request, slug: str, lab_run_id: UUID) -> Response:
        """One run, with its progress or its answer."""
        tend_queue()
        return Response(LabRunSerializer(queries.get_run(self.viewer, lab_run_id)).data)


class Cancel(_Lab):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, lab_run_id: UUID) -> Response:
        """Stop a run that is waiting or running."""
        run = self.write(services.cancel_run, self.viewer, queries.get_run(self.viewer, lab_run_id))
        return Response(LabRunSerializer(run).data)


class Repeat(_Lab):
    @extend_schema(request=LabGamesSerializer, responses={201: LabRunSerializer})
    def post(self, request: Request, slug: str, lab_run_id: UUID) -> Response:
        """Queue a new run with the same frozen inputs and seed, and as many games unless told."""
        run = queries.get_run(self.viewer, lab_run_id)
        again = self.write(services.repeat_run, self.viewer, run, **self.read(LabGamesSerializer))
        return Response(LabRunSerializer(again).data, status=201)
