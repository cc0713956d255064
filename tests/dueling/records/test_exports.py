import json
import random
from email.message import Message

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from dueling import rules
from dueling.duels import services
from dueling.duels.loaded import LoadedDuel
from dueling.duels.terms import Terms
from dueling.records.exports import export_record
from dueling.records.imports import LARGEST_FILE, import_duel
from dueling.rules.record_text import write_text
from dueling.table.shown import revealed_cards
from larp.campaign.backups.verification import verify
from larp.campaign.formulas.queries import visible_formulas
from tests.cast import browser_of
from tests.helpers import refused, stored_data

ENDINGS = [
    None,
    ("resignation", "black"),
    ("agreement", None),
    ("time", "white"),
    ("time", None),
    ("reported", "white"),
    ("ruling", None, 'The "board" fell'),
    ("void", None, "Wrong pair"),
]


def number(duel):
    return LoadedDuel(duel).log.number


def random_duel(cast, seed):
    rng = random.Random(seed)
    terms = Terms(tradition=("arcane", "running")[seed % 2], banned_codes=("IMP", "SAL"))
    duel = cast.duel_on(terms)
    for _ in range(16):
        game = LoadedDuel(duel)
        if game.log.can_undo and rng.random() < 0.1:
            duel = services.take_back(cast.referee, duel, game.log.number)
        elif rng.random() < 0.1:
            duel = services.set_position(cast.referee, duel, game.log.number, game.now.position)
        elif not duel.is_over:
            duel = cast.play(duel, rng.choice(sorted(map(str, game.resume().legal_actions()))))
    ending = ENDINGS[seed]
    return services.end_duel(cast.referee, duel, number(duel), *ending) if ending else duel


def test_every_export_imports_back_whole(cast):
    for seed in range(len(ENDINGS)):
        duel = random_duel(cast, seed)
        for viewer, as_text in ((cast.staff, seed < 4), (cast.player, seed >= 4)):
            record = export_record(viewer, duel)
            file = write_text(record) if as_text else json.dumps(record)
            pair = cast.ysolde, cast.marrow
            copy = import_duel(cast.referee, *pair, file.encode(), ["already_imported"])
            assert (copy.status, copy.winner) == (duel.status, duel.winner)
            assert LoadedDuel(copy).now.position == LoadedDuel(duel).now.position
            again = export_record(cast.staff, copy)
            again["tags"] |= {name: record["tags"][name] for name in ("Formulas", "Id")}
            assert again == record
    assert not verify().differences


def test_only_impartial_staff_get_what_is_hidden(cast):
    duel = cast.duel_on(Terms(banned_codes=("DRA",)))
    cast.play(duel, "SAL@a2", "STE@a7")
    duel = services.take_back(cast.referee, duel, 2)

    def codes(viewer, duel=duel):
        record = export_record(viewer, duel)
        assert rules.judge(record).refusal is None
        return [*record["white"]["grimoire"], *record["black"]["grimoire"]], "DRA" in str(record)

    assert codes(cast.staff)[1]
    for viewer in (cast.player, cast.rival, cast.referee):
        assert codes(viewer) == (["SAL", "STE"], False)
    own = cast.duel(white=cast.character("Sunniva", cast.staff))
    assert codes(cast.staff) == (["SAL", "STE"], False)
    services.end_duel(cast.referee, own, 0, "agreement")
    assert (codes(cast.staff)[1], codes(cast.staff, own)[1]) == (True, False)


@pytest.mark.parametrize(
    ("name", "part"), [('../A "b"; \\c:', "a-b-c"), ("竜" * 60, "竜" * 20), ("🦴", "white")]
)
def test_any_name_downloads_safely_and_reads_back(cast, name, part):
    duel = cast.duel("done", white=cast.character(name))
    for route, suffix in (("duel-record", "json"), ("duel-text", "txt")):
        response, header = browser_of(cast.player).get(cast.url(route, duel)), Message()
        header["Content-Disposition"] = response["Content-Disposition"]
        assert header.get_filename()[11:] == f"{part}-v-marrow-{duel.uuid.hex[:6]}.{suffix}"
    upload = SimpleUploadedFile("duel.txt", response.content)
    form = {"way": "file", "white": duel.white.uuid, "black": cast.marrow.uuid, "file": upload}
    page = browser_of(cast.referee).post(cast.url("enter-duel"), form, follow=True)
    assert "Entered. Mustering." in page.text


def record_of(code, movement, *actions, **more):
    side = {"pool": 20, "grimoire": {code: {"movement": movement, "cost": 1, "limit": 1}}}
    record = {"tradition": "running", "white": side, "black": side, "actions": actions}
    return json.dumps(record | more).encode()


def test_a_file_cannot_ask_for_a_secret_card(cast):
    duel = import_duel(cast.referee, cast.ysolde, cast.marrow, record_of("SER", "BN", "SER@a1"))
    assert revealed_cards(LoadedDuel(duel))["SER"]["flavour"] == ""
    assert not visible_formulas(cast.rival).filter(code="SER").exists()
    assert "SER" in browser_of(cast.rival).get(cast.url("bestiary", cast.marrow)).text
    cast.duel("done", "DRA@d7")
    known = import_duel(cast.referee, cast.marrow, cast.ysolde, record_of("DRA", "Q", "DRA@a1"))
    assert revealed_cards(LoadedDuel(known))["DRA"]["rarity"] == "legendary"


def test_a_bad_file_stores_nothing_and_says_why(cast):
    good = record_of("AA", "W", "e2e4")
    import_duel(cast.referee, cast.ysolde, cast.marrow, good)
    other = json.loads(record_of("AA", "F"))["black"]
    bare = {"pieces": {"a1": "white wizard", "a8": "black wizard"}}
    before = stored_data()
    for file, code, cause in [
        (good, "already_imported", "already"),
        (good + b"\n" + good, "invalid", "second duel starts on line 2"),
        (good + b" " * LARGEST_FILE, "invalid", "larger than 500 kB"),
        (b"\x89PNG\0\0\x01", "invalid", "not text"),
        (b"[]", "invalid", "expected an object"),
        (record_of("AA", "L"), "invalid", "white.grimoire.AA.movement"),
        (record_of("AA", "W", tags=[]), "invalid", "tags"),
        (record_of("AA", "W", black=other), "invalid", "not the same formula"),
        (record_of("AA", "W", *["done"] * 1001), "invalid", "more than 1,000"),
        (record_of("AA", "W", *[{"position": bare}] * 2, max_summons=0), "invalid", "has ended"),
        (record_of("AA", "W", "e2e4", "e7e4"), "cannot_reach", 'Action 2 for Black, "e7e4"'),
    ]:
        with refused(code, cause):
            import_duel(cast.referee, cast.ysolde, cast.marrow, file)
    assert stored_data() == before
