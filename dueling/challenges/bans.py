"""Setting and reading bans, only as far as the viewer knows the formulas that they name."""

from dataclasses import replace

from dueling.duels.terms import Terms, check_terms
from larp.base.refusals import Invalid
from larp.base.validation import name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.queries import formulas_as_seen


def known_terms(viewer: Viewer, terms: Terms) -> Terms:
    """The terms, less the bans of what the viewer has not met."""
    known = formulas_as_seen(viewer)
    codes, types = {each.code for each in known}, {name_key(each.type) for each in known}
    return replace(
        terms,
        banned_codes=tuple(code for code in terms.banned_codes if code in codes),
        banned_types=tuple(kind for kind in terms.banned_types if name_key(kind) in types),
    )


def check_proposal(viewer: Viewer, terms: Terms) -> None:
    """Check proposed terms. A secret formula or type is refused as if it did not exist."""
    known = known_terms(viewer, terms)
    for field, noun in (("banned_codes", "formula"), ("banned_types", "type")):
        for name in getattr(terms, field):
            if name not in getattr(known, field):
                raise Invalid.field(field, f"You know of no {noun} called {name}.")
    check_terms(viewer.campaign, terms)
