from larp.campaign.learning.services import grant
from larp.campaign.ledger import stocks
from larp.campaign.ledger.services import spend
from larp.campaign.rituals import services as rituals
from larp.campaign.spells.services import cast_spell
from tests.campaign.learning.conftest import write_ritual, write_spell
from tests.cast import Script, browser_of
from tests.helpers import refused


def test_a_referee_reads_no_secret_ritual_or_spell_on_a_duelists_sheet(cast):
    ritual, spell = write_ritual(cast, activations=2), write_spell(cast, "Hexbolt")
    grant(cast.staff, cast.ysolde, [ritual, spell])
    spend(cast.player, cast.ysolde, "mana", 1, "Lamplight")
    rituals.undo(cast.player, rituals.cast(cast.player, ritual, cast.ysolde))
    rituals.cast(cast.player, ritual, cast.ysolde)
    prepared = cast.ysolde.stocks.last()
    stocks.use(cast.player, prepared)
    cast_spell(cast.player, cast.ysolde, spell)
    cast.duel()

    def seen_by(viewer):
        pages = [browser_of(viewer).get(cast.url(n, cast.ysolde)) for n in ("sheet", "history")]
        pages += [
            Script(viewer).get(cast.url(n, cast.ysolde)) for n in ("api-entries", "api-stocks")
        ]
        return {
            word for word in ("Unmaking", "Hexbolt", "Lamplight") for p in pages if word in p.text
        }

    assert seen_by(cast.referee) == {"Lamplight"}
    assert seen_by(cast.player) == {"Unmaking", "Hexbolt", "Lamplight"}
    with refused("not_found"):
        stocks.use(cast.referee, prepared)
