"""Stables and their fighters, staff's awards, and the arena's switch and house numbers.

A fighter's serializer takes an `Entry`.
"""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.arena.rules.classic import CALLINGS, RACES
from larp.arena.rules.gear import ITEMS
from larp.arena.rules.runes import RUNES
from larp.arena.stables import services, unlockables
from larp.arena.stables.collection import BogleEntry, ClassicEntry, Collection, collection_of
from larp.arena.stables.house import FIELDS, arena_settings, change_arena, house_of, require_arena
from larp.arena.stables.models import LONGEST_NAME, Bogle, ClassicFighter, Fighter, UnlockableType
from larp.arena.stables.queries import get_fighter, get_keeper
from larp.arena.stables.services import change_fighter
from larp.arena.stables.unlockables import get_unlockable, types_open_to
from larp.arena.stables.upgrades import ABILITIES, offers_for
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, named, public_id
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.dice_forms.api import RulesFieldSerializer, revision_seen

_DETAILS = f"By name: {', '.join(f'`{field.name}`' for field in unlockables.FIELDS)}."


class ArenaEndpoint(CampaignEndpoint):
    """An endpoint that does not exist while the campaign's arena is off."""

    readers = writers = Role.PLAYER

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require_arena(self.viewer.campaign)


class StableCardSerializer(StrictSerializer):
    title = serializers.CharField()
    hp = serializers.IntegerField()
    move = serializers.IntegerField(help_text="Cells, or for a Classic fighter movement points.")
    init = serializers.IntegerField()
    attack = serializers.IntegerField()
    defence = serializers.IntegerField()
    range = serializers.IntegerField()
    damage = serializers.IntegerField(help_text="A number of d6s.")
    rolls_up = serializers.BooleanField()


class StableBogleCardSerializer(StableCardSerializer):
    level = serializers.IntegerField(help_text="Also its cost in points.")


class StableClassicCardSerializer(StableCardSerializer):
    con = serializers.IntegerField()
    dex = serializers.IntegerField()
    armour = serializers.IntegerField(help_text="Taken off each hit.")
    attack_cost = serializers.IntegerField()
    gear = serializers.ListField(child=serializers.CharField(), help_text="What is equipped.")


class StableFighterSerializer(StrictSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField(source="row.name")
    is_retired = serializers.BooleanField(source="row.is_retired")
    experience = serializers.IntegerField(source="row.experience")
    battles = serializers.IntegerField(source="row.battles")
    wins = serializers.IntegerField(source="row.wins")
    knockouts_dealt = serializers.IntegerField(source="row.knockouts_dealt")
    knockouts_suffered = serializers.IntegerField(source="row.knockouts_suffered")


class StableBogleSerializer(StableFighterSerializer):
    type = serializers.CharField(source="type.key")
    look = serializers.CharField(source="type.look")
    card = StableBogleCardSerializer()
    next_level_at = serializers.IntegerField(allow_null=True, help_text="In experience.")
    next_card = StableBogleCardSerializer(allow_null=True)


class StableClassicSerializer(StableFighterSerializer):
    race = serializers.CharField(source="row.race")
    calling = serializers.CharField(source="row.calling", help_text="Its class.")
    coins = serializers.IntegerField(source="row.coins")
    raises_left = serializers.IntegerField(help_text="Points of Con or Dex that it may train.")
    card = StableClassicCardSerializer()


class FighterChangeSerializer(StrictSerializer):
    name = serializers.CharField(max_length=LONGEST_NAME, required=False)
    is_retired = serializers.BooleanField(required=False)


class AdoptableTypeSerializer(StrictSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    role = serializers.CharField()
    look = serializers.CharField()


class StableSerializer(StrictSerializer):
    bogles = StableBogleSerializer(source="every_bogle", many=True)
    classic_fighters = StableClassicSerializer(source="every_classic", many=True)
    runes = serializers.ListField(child=serializers.CharField(), help_text="A key for each copy.")
    room_for_bogles = serializers.IntegerField()
    room_for_classic_fighters = serializers.IntegerField(source="room_for_classics")
    adoptable_types = serializers.SerializerMethodField()

    @extend_schema_field(AdoptableTypeSerializer(many=True))
    def get_adoptable_types(self, stable: Collection) -> Any:
        types = types_open_to(stable.character, stable.settings)
        return AdoptableTypeSerializer(types.values(), many=True).data


class AdoptionSerializer(StrictSerializer):
    type = serializers.CharField(max_length=36, help_text="A key from `adoptable_types`.")
    name = serializers.CharField(
        max_length=LONGEST_NAME, default="", allow_blank=True, help_text="By default it is named."
    )


class RecruitmentSerializer(StrictSerializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    race = serializers.ChoiceField([each.key for each in RACES])
    calling = serializers.ChoiceField([each.key for each in CALLINGS], help_text="Its class.")
    moved = serializers.IntegerField(
        default=0, help_text="Points moved from Dex to Con, or the other way if negative."
    )


class StableDetail(ArenaEndpoint):
    serializer_class = StableSerializer

    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A character's Bogles, Classic fighters and runes, for their player and staff."""
        return Response(StableSerializer(collection_of(get_keeper(self.viewer, character_id))).data)


class Adoption(ArenaEndpoint):
    @extend_schema(request=AdoptionSerializer, responses={201: StableBogleSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Adopt a level 1 Bogle."""
        character, body = get_keeper(self.viewer, character_id), self.read(AdoptionSerializer)
        bogle = self.write(services.adopt, self.viewer, character, body["type"], body["name"])
        return Response(describe_bogle(self.viewer, bogle), status=201)


class Starters(ArenaEndpoint):
    @extend_schema(request=None, responses={201: StableSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Adopt as many Bogles as bring the stable up to the usual budget."""
        character = get_keeper(self.viewer, character_id)
        self.write(services.adopt_starters, self.viewer, character)
        return Response(StableSerializer(collection_of(character)).data, status=201)


class Recruitment(ArenaEndpoint):
    @extend_schema(request=RecruitmentSerializer, responses={201: StableClassicSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Recruit a Classic fighter, with bare hands and the starting coins."""
        character, body = get_keeper(self.viewer, character_id), self.read(RecruitmentSerializer)
        fighter = self.write(services.recruit, self.viewer, character, **body)
        return Response(describe_classic(self.viewer, fighter), status=201)


class GearOfferSerializer(StrictSerializer):
    item = serializers.CharField(source="item.key")
    name = serializers.CharField(source="item.name")
    slot = serializers.CharField(source="item.slot", help_text="`weapon`, `armour` or `shield`.")
    summary = serializers.CharField(source="item.summary")
    coins = serializers.IntegerField(source="item.coins")
    is_owned = serializers.BooleanField()
    is_equipped = serializers.BooleanField()
    card = StableClassicCardSerializer(help_text="With it, or without it if it is equipped now.")
    refusal = serializers.CharField(allow_null=True, help_text="Why it cannot be taken up now.")


class GearChoiceSerializer(StrictSerializer):
    item = serializers.ChoiceField([each.key for each in ITEMS])


class EquippingSerializer(GearChoiceSerializer):
    is_equipped = serializers.BooleanField(default=True, help_text="False puts it away.")


class FighterTrainingSerializer(StrictSerializer):
    ability = serializers.ChoiceField(list(ABILITIES))


def describe_bogle(viewer: Viewer, bogle: Bogle) -> Any:
    return StableBogleSerializer(BogleEntry(bogle, arena_settings(viewer.campaign))).data


def describe_classic(viewer: Viewer, fighter: ClassicFighter) -> Any:
    return StableClassicSerializer(ClassicEntry(fighter, arena_settings(viewer.campaign))).data


class BogleDetail(ArenaEndpoint):
    serializer_class = StableBogleSerializer

    def get(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """A Bogle, with its card now and at the next level."""
        return Response(describe_bogle(self.viewer, get_fighter(self.viewer, Bogle, fighter_id)))

    @extend_schema(request=FighterChangeSerializer, responses=StableBogleSerializer)
    def patch(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Rename it, retire it or bring it back."""
        bogle = get_fighter(self.viewer, Bogle, fighter_id)
        _change_fighter(self, bogle)
        return self.get(request, slug, fighter_id)


class ClassicEndpoint(ArenaEndpoint):
    def change(self, service: Any, fighter_id: UUID, shape: type[StrictSerializer]) -> Response:
        fighter = get_fighter(self.viewer, ClassicFighter, fighter_id)
        fighter = self.write(service, self.viewer, fighter, **self.read(shape))
        return Response(describe_classic(self.viewer, fighter))


class ClassicDetail(ClassicEndpoint):
    serializer_class = StableClassicSerializer

    def get(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """A Classic fighter."""
        fighter = get_fighter(self.viewer, ClassicFighter, fighter_id)
        return Response(describe_classic(self.viewer, fighter))

    @extend_schema(request=FighterChangeSerializer, responses=StableClassicSerializer)
    def patch(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Rename them, retire them or bring them back."""
        fighter = get_fighter(self.viewer, ClassicFighter, fighter_id)
        _change_fighter(self, fighter)
        return self.get(request, slug, fighter_id)


class Shop(ClassicEndpoint):
    @extend_schema(responses=GearOfferSerializer(many=True))
    def get(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Every item, with what it would make of this fighter."""
        fighter = get_fighter(self.viewer, ClassicFighter, fighter_id)
        offers = offers_for(ClassicEntry(fighter, arena_settings(self.viewer.campaign)))
        return self.paged(GearOfferSerializer, list(offers.values()))

    @extend_schema(request=GearChoiceSerializer, responses=StableClassicSerializer)
    def post(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Buy an item and equip it. Only the character's player may, or staff for an NPC."""
        return self.change(services.buy, fighter_id, GearChoiceSerializer)


class Equipping(ClassicEndpoint):
    @extend_schema(request=EquippingSerializer, responses=StableClassicSerializer)
    def post(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Equip an owned item, or put it away. Only the player may, or staff for an NPC."""
        return self.change(services.equip, fighter_id, EquippingSerializer)


class Training(ClassicEndpoint):
    @extend_schema(request=FighterTrainingSerializer, responses=StableClassicSerializer)
    def post(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Spend experience on a point of Con or Dex. Only the player may, or staff for an NPC."""
        return self.change(services.train, fighter_id, FighterTrainingSerializer)


def _change_fighter(endpoint: ArenaEndpoint, fighter: Fighter) -> None:
    changes = endpoint.read(FighterChangeSerializer)
    name, is_retired, seen = changes.get("name"), changes.get("is_retired"), changes.seen
    endpoint.write(
        change_fighter, endpoint.viewer, fighter, name=name, is_retired=is_retired, seen=seen
    )


class StableRecipientsSerializer(StrictSerializer):
    characters = serializers.ListField(child=serializers.UUIDField(), min_length=1, max_length=1000)


class RuneAwardSerializer(StableRecipientsSerializer):
    runes = serializers.ListField(child=serializers.ChoiceField(list(RUNES)), min_length=1)


class UnlockableTypeSerializer(StrictSerializer):
    id = public_id()
    details = serializers.DictField(help_text=f"{_DETAILS} Figures left out are a Thump's.")
    revision = serializers.IntegerField(read_only=True)
    holders = serializers.SerializerMethodField(help_text="The characters who may adopt it.")

    @extend_schema_field(serializers.ListField(child=serializers.UUIDField()))
    def get_holders(self, row: UnlockableType) -> list[UUID]:
        return [character.uuid for character in row.holders.all()]


class UnlockableTypeChangeSerializer(StrictSerializer):
    details = serializers.DictField(required=False, help_text="Only those named change.")
    revision = revision_seen()


class StaffEndpoint(ArenaEndpoint):
    readers = writers = Role.STAFF

    def recipients(self, body: dict[str, Any]) -> list[Character]:
        characters = self.viewer.campaign.characters.all()
        return [named(characters, each, "characters") for each in body["characters"]]


class RuneAward(StaffEndpoint):
    @extend_schema(request=RuneAwardSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Give each character one more copy of each rune."""
        body = self.read(RuneAwardSerializer)
        self.write(services.award_runes, self.viewer, self.recipients(body), body["runes"])
        return Response(status=204)


class RuneTaking(StaffEndpoint):
    @extend_schema(request=RuneAwardSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Take one awarded copy of each rune from each character who has one."""
        body = self.read(RuneAwardSerializer)
        self.write(services.take_runes, self.viewer, self.recipients(body), body["runes"])
        return Response(status=204)


class TypeList(StaffEndpoint):
    @extend_schema(responses=UnlockableTypeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The types of Bogle that staff have added."""
        rows = unlockables.all_unlockables(self.viewer).prefetch_related("holders")
        return self.paged(UnlockableTypeSerializer, rows)

    @extend_schema(request=UnlockableTypeSerializer, responses={201: UnlockableTypeSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add one. No player knows of it until it is granted or fielded."""
        row = self.write(unlockables.add_type, self.viewer, **self.read(UnlockableTypeSerializer))
        return Response(UnlockableTypeSerializer(row).data, status=201)


class TypeDetail(StaffEndpoint):
    @extend_schema(request=UnlockableTypeChangeSerializer, responses=UnlockableTypeSerializer)
    def patch(self, request: Request, slug: str, bogle_type_id: UUID) -> Response:
        """Change it, and so every Bogle of it, except in battles that have begun."""
        row = get_unlockable(self.viewer, bogle_type_id)
        body = self.read(UnlockableTypeChangeSerializer)
        changes = body.get("details", {}), body.get("revision")
        row = self.write(unlockables.change_type, self.viewer, row, *changes)
        return Response(UnlockableTypeSerializer(row).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, bogle_type_id: UUID) -> Response:
        """Delete one that nobody has adopted."""
        self.write(unlockables.delete_type, self.viewer, get_unlockable(self.viewer, bogle_type_id))
        return Response(status=204)


class TypeGrant(StaffEndpoint):
    @extend_schema(request=StableRecipientsSerializer, responses=UnlockableTypeSerializer)
    def post(self, request: Request, slug: str, bogle_type_id: UUID) -> Response:
        """Let these characters adopt it."""
        row = get_unlockable(self.viewer, bogle_type_id)
        characters = self.recipients(self.read(StableRecipientsSerializer))
        row = self.write(services.grant_type, self.viewer, row, characters)
        return Response(UnlockableTypeSerializer(row).data)


class TypeTaking(StaffEndpoint):
    @extend_schema(request=StableRecipientsSerializer, responses=UnlockableTypeSerializer)
    def post(self, request: Request, slug: str, bogle_type_id: UUID) -> Response:
        """Stop these characters adopting more of it. They keep those that they have."""
        row = get_unlockable(self.viewer, bogle_type_id)
        characters = self.recipients(self.read(StableRecipientsSerializer))
        row = self.write(services.take_type, self.viewer, row, characters)
        return Response(UnlockableTypeSerializer(row).data)


class ArenaSettingsSerializer(StrictSerializer):
    is_on = serializers.BooleanField()
    settings = serializers.DictField(help_text="Every house number, by name.")
    revision = serializers.IntegerField()
    setting_fields = RulesFieldSerializer(many=True)


class ArenaSettingsChangeSerializer(StrictSerializer):
    is_on = serializers.BooleanField(required=False)
    settings = serializers.DictField(required=False, help_text="Only those named change.")
    revision = revision_seen()


class ArenaSettings(CampaignEndpoint):
    serializer_class = ArenaSettingsSerializer
    readers = Role.PLAYER

    def get(self, request: Request, slug: str) -> Response:
        """The arena's house numbers. While it is off, only an organiser can read them."""
        if not self.viewer.is_organiser:
            require_arena(self.viewer.campaign)
        return _describe(self.viewer.campaign)

    @extend_schema(request=ArenaSettingsChangeSerializer, responses=ArenaSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Switch the arena on or off, or change its numbers. Begun battles keep theirs."""
        body = self.read(ArenaSettingsChangeSerializer)
        changes = body.get("is_on"), body.get("settings", {}), body.get("revision")
        return _describe(self.write(change_arena, self.viewer, *changes))


def _describe(campaign: Campaign) -> Response:
    house = house_of(campaign)
    described = {
        "is_on": campaign.arena_is_on,
        "settings": house.values,
        "revision": house.revision,
        "setting_fields": FIELDS,
    }
    return Response(ArenaSettingsSerializer(described).data)
