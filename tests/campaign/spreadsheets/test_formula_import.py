import pytest

from larp.campaign.formulas.queries import get_formula
from larp.campaign.formulas.services import revise_formula
from larp.campaign.spreadsheets.formula_file import read_formulas
from larp.campaign.spreadsheets.formula_import import import_formulas, plan_formulas
from tests.cast import browser_of
from tests.files import export_table
from tests.helpers import refused, stored_data

HEADER = "code,name,movement,cost,limit,type,rarity\n"
OWL = 'owl,Barn Owl,"(4,0)",3,2,beast,Rare\n'


def read(cast, text):
    return read_formulas(cast.staff, text.encode() if isinstance(text, str) else text)


def test_importing_again_issues_errata_and_never_duplicates(cast):
    for summary in ("1 new, 0 changed, 0 unchanged", "0 new, 0 changed, 1 unchanged"):
        assert import_formulas(cast.staff, read(cast, HEADER + OWL)).summary.endswith(summary)
    import_formulas(cast.staff, read(cast, "Cost;Code;Name;Why\n4,0;OWL;;Too cheap\n"))
    newest, first = get_formula(cast.staff, "OWL").versions.all()
    assert (newest.note, newest.changes) == ("Too cheap", [("cost", 3, 4)])
    assert first.card["movement"] == "(4,0)"


def test_formulas_that_name_no_icon_do_not_look_alike(cast):
    import_formulas(cast.staff, read(cast, HEADER + OWL + "elk,Elk,W,3,2,beast,Rare\n"))
    icons = list(cast.campaign.formulas.values_list("icon", flat=True))
    assert len(set(icons)) == len(icons)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_imports_back_unchanged_and_its_text_stays_text(cast, extension):
    changes = {
        "movement": "(4,1)",
        "type": "=1+1",
        "flavour": '@"Hoo",\r\nsaid Éowa ',
        "name": "True",
    }
    revise_formula(cast.staff, get_formula(cast.staff, "DRA"), changes)
    data = export_table(cast.staff, "formulas", extension)
    plan = plan_formulas(cast.staff, read(cast, data))
    assert (plan.changes, plan.errors, plan.unchanged) == ([], {}, 29)
    assert extension == "xlsx" or b",'=1+1," in data


def test_all_errors_are_told_by_row_and_nothing_is_saved(cast):
    rows = [
        OWL,
        "OWL,Other Owl,N,3,2,beast,rare\n",
        "BAT,barnowl,NL,cheap,2,beast,rare\n",
        "RAT,Rat,-4.1,,2,beast,rare\n",
        "D1,,,4,,,\n",
        "DRA,,,4,,,\n",
    ]
    before = stored_data()
    with refused("bad_rows") as caught:
        import_formulas(cast.staff, read(cast, HEADER + "".join(rows)))
    columns = {
        row: [e.split(":")[0] for e in errors] for row, errors in caught.value.fields.items()
    }
    assert columns == {
        "row 2": ["name"],
        "row 3": ["code"],
        "row 4": ["cost", "movement", "name"],
        "row 5": ["movement", "cost"],
        "row 6": ["code"],
    }
    assert stored_data() == before


def test_the_rules_hold_for_the_file_as_a_whole(cast):
    traded = read(cast, "code,name\nDRA,Drake\nDRK,Dragon\n")
    assert plan_formulas(cast.staff, traded).updated == 2
    commons = "code,rarity\n" + "".join(
        f"{c},rare\n" for c in ["WIS", "IMP", "STE", "GOL", "SYL", "GAR"]
    )
    with refused("bad_rows"):
        import_formulas(cast.staff, read(cast, commons), allow_losses=True)
    with refused("losses_unconfirmed"):
        import_formulas(cast.staff, read(cast, commons + "SAL,common\n"))
    codes = [f"Z{chr(65 + n // 26)}{chr(65 + n % 26)}" for n in range(172)]
    many = HEADER + "".join(f"{code},{code},N,1,1,beast,rare\n" for code in codes)
    assert list(plan_formulas(cast.staff, read(cast, many)).errors) == [173]


def test_a_preview_that_has_gone_stale_saves_nothing(cast, tmp_path):
    path, client = tmp_path / "formulas.csv", browser_of(cast.staff)
    path.write_text("code,cost\nDRA,40\n")
    with path.open() as file:
        url = client.post(cast.url("import-formulas"), {"file": file}).url
    previewed = {"previewed": client.get(url).context["plan"].fingerprint}
    revise_formula(cast.staff, get_formula(cast.staff, "DRA"), {"cost": 30})
    again = client.post(url, previewed)
    assert (again.status_code, get_formula(cast.staff, "DRA").cost) == (409, 30)
    assert client.post(url, {"previewed": again.context["plan"].fingerprint}).status_code == 302
    assert get_formula(cast.staff, "DRA").cost == 40
