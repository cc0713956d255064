"""What staff do with applications. The audit log names no applicant until they are approved."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from larp.base.bidi import UNPAIRED, has_unpaired_control
from larp.base.bulk import one_row
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.casters import NUMBERS
from larp.campaign.characters.models import Character
from larp.campaign.characters.roster import enrol_character
from larp.campaign.fields.access import is_reader, require_reader
from larp.campaign.fields.values import fill_in
from larp.campaign.joining.applying import erase_lapsed
from larp.campaign.joining.contents import Contents, as_given, is_about_player
from larp.campaign.joining.models import Answer, Application
from larp.campaign.joining.queries import drafts, get_application, sent_applications
from larp.campaign.mail.queue import Reason, queue_emails
from larp.campaign.people.keys import issue_link
from larp.campaign.people.members import add_players, get_member
from larp.campaign.people.staff import is_only_staff
from larp.campaign.skills import services as skills
from larp.campaign.skills.offers import Offer, Shop

State = Application.State


@writing()
def approve(
    viewer: Viewer, application: Application, revision: int, terms: Mapping[str, Any]
) -> Application:
    """Make the character, and its player unless that is a known `player`. It is all or none.

    `terms` may also hold `bones`, `full_mana` and `is_namesake`. Nothing proves that an applicant
    is the known player whom they claim to be. So that player's details and email address stay as
    they are, and the applicant's link signs nobody in.
    """
    application = _as_seen(viewer, application, revision)
    contents = Contents(application)
    if problems := contents.problems(reads_private=is_reader(viewer)):
        raise _rules_changed(" ".join(problems))
    known = _known_player(viewer, contents, terms.get("player"))
    player = known or _add_player(viewer, application, terms.get("is_namesake", False))
    details = {"name": application.character_name, "caster": application.caster, "player": player}
    character = enrol_character(viewer, details | {name: terms.get(name) for name in NUMBERS})
    answers = {
        field.pk: (field, player if is_about_player(field) else character, as_given(field, value))
        for field, value in contents.values.items()
        if not (known and is_about_player(field))
    }
    with one_row():
        fill_in(viewer, answers)
    for offer in contents.skills.taken:
        _buy(viewer, character, offer)

    application.key = None if known else issue_link(viewer, player)
    application.state, application.character = State.APPROVED, character
    # The sheet has all this now, and erasing it there must leave no copy.
    application.email, application.note, application.skills = "", "", []
    application.answers.all().delete()
    _save(application)
    viewer.audit("application.approved", character, f"Approved {character}, for {player}")
    queue_emails([player], Reason.APPROVED, character.name)
    return application


@writing()
def send_back(viewer: Viewer, application: Application, revision: int, note: str) -> Application:
    """Let its applicant change it and send it again. They read the note."""
    application = _as_seen(viewer, application, revision)
    if not note.strip():
        raise Invalid.field("note", "Tell them what to change.")
    if has_unpaired_control(note):
        raise Invalid.field("note", f"This {UNPAIRED}. Type it again.")
    application.state, application.note = State.RETURNED, note
    _save(application)
    viewer.audit("application.returned", application, "Sent an application back")
    return application


@writing()
def turn_down(viewer: Viewer, ids: Collection[UUID]) -> Campaign:
    """Erase all that these applicants typed. Their links then say only that it was turned down."""
    chosen = sent_applications(viewer).filter(uuid__in=ids)
    if approved := chosen.filter(state=State.APPROVED).first():
        message = f"Nothing was turned down: {approved} has been approved meanwhile."
        raise Conflict("decided", message)
    erase_lapsed(viewer.campaign)
    Answer.objects.filter(application__in=chosen).delete()
    count = chosen.filter(state__in=Application.OPEN).update(
        **dict.fromkeys(("player_name", "email", "character_name", "note"), ""),
        caster=Character.Caster.NONE,
        member=None,
        skills=[],
        price=0,
        state=State.TURNED_DOWN,
        revision=F("revision") + 1,
        changed_at=timezone.now(),
    )
    if count:
        summary = f"Turned down {counted(count, 'application')}"
        viewer.audit("application.turned_down", None, summary)
    return viewer.campaign


@writing()
def erase_drafts(viewer: Viewer) -> Campaign:
    """Erase every draft that was never sent, as when a stranger has used up the room for them."""
    viewer.require(Role.ORGANISER)
    if count := drafts(viewer).count():
        drafts(viewer).delete()
        viewer.audit("application.erased", None, f"Erased {counted(count, 'unsent application')}")
    return viewer.campaign


def _as_seen(viewer: Viewer, application: Application, revision: int) -> Application:
    application = get_application(viewer, application.uuid)
    if application.state != State.WAITING:
        state = application.get_state_display().lower()
        raise Conflict("not_waiting", f"Nothing was changed: this application is now {state}.")
    if application.revision != revision:
        message = "Nothing was changed: they have changed it since you opened it. Read it again."
        raise Conflict("changed", message)
    return application


def _known_player(viewer: Viewer, contents: Contents, chosen: Member | None) -> Member | None:
    member = contents.application.member
    if member and chosen not in (None, member):
        raise Invalid.field("player", f"{member} was signed in to apply, so it is theirs.")
    player = member or (chosen and get_member(viewer, chosen.uuid))
    if player == viewer.member and not is_only_staff(viewer):
        message = "It would be your own character, so other staff must approve it."
        raise Forbidden(message, "own_character")
    has_private = any(f.is_private and not is_about_player(f) for f in contents.values)
    if player and not member and has_private:
        require_reader(viewer, "give a character who has some to a known player")
    return player


def _add_player(viewer: Viewer, application: Application, is_namesake: bool) -> Member:
    row = {"name": application.player_name, "email": application.email, "is_namesake": is_namesake}
    try:
        with one_row():
            return add_players(viewer, {0: row})[0]
    except Invalid as refusal:
        if "name" not in refusal.fields:
            raise
        raise Conflict(
            "namesake",
            f"Nothing was changed: someone called {application.player_name} is in the campaign "
            "already. Choose them as the player, or confirm that this is a different person.",
        ) from refusal


def _buy(viewer: Viewer, character: Character, chosen: Offer) -> None:
    """Buy a rank on the real sheet, where a known player's own choices and points count too."""
    shop = Shop(viewer, character)
    offer = shop.offer(chosen.skill)
    if offer.why_not:
        raise _rules_changed(f"{chosen.title} cannot be had. {' '.join(offer.why_not)}")
    if (offer.price or 0) > (chosen.price or 0):
        raise _rules_changed(f"{offer.title} would cost {offer.price}, and not {chosen.price}.")
    purchase = skills.take_offer(shop, offer)
    if purchase.is_waiting:
        skills.approve(viewer, purchase)


def _rules_changed(reasons: str) -> Conflict:
    return Conflict("rules_changed", f"It cannot be approved as it stands. {reasons}")


def _save(application: Application) -> None:
    application.mark_changed()
    save_valid(application, check_relations=False)
    erase_lapsed(application.campaign)
