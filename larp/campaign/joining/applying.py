"""What an applicant does. They are nobody yet, so having the application is the only right.

Nothing here looks at who plays, and nothing leaves a row that outlasts its application. So these
take no operation id, and each is harmless if it is sent twice.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.utils import timezone

from larp.base.edits import Edit, require_unchanged, seen_by
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, save_valid
from larp.campaign.campaigns.models import AccessKey, Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields import kinds
from larp.campaign.joining import limits, links
from larp.campaign.joining.contents import Contents, offered
from larp.campaign.joining.models import DETAILS, Answer, Application
from larp.campaign.people.keys import derive_secret, live_keys

State = Application.State


@writing()
def start(
    secret: str, details: Mapping[str, Any], attempt: UUID | None, caller: str
) -> Application:
    """Start a draft with the join link's secret. The same `attempt` gives the same draft."""
    link = links.find_link(secret)
    if link is None:
        raise links.BadLink
    return _start(Application(campaign=link.campaign), details, attempt, caller)


@writing()
def start_as_member(viewer: Viewer, attempt: UUID | None) -> Application:
    """Start a draft of a further character. Like a newcomer, they can while the link is open."""
    if links.current_link(viewer.campaign) is None:
        raise Conflict("joining_closed", f"{viewer.campaign} is not taking applications just now.")
    application = Application(campaign=viewer.campaign, member=viewer.member)
    return _start(application, {"player_name": viewer.member.name}, attempt, str(viewer))


@writing()
def change(application: Application, changes: Mapping[str, Any]) -> Application:
    """Change any of its `DETAILS`, and its answers, which go by their fields' ids."""
    application = _editable(application)
    details = {name: changes[name] for name in changes if name in DETAILS}
    answers = {name: changes[name] for name in changes if name not in DETAILS}
    _set_details(application, Edit(details, seen_by(changes)), details_of(application))
    _set_answers(application, Edit(answers, seen_by(changes)))
    return application


@writing()
def choose_skills(application: Application, ranks: Mapping[str, int]) -> Application:
    """Set the rank of each of these skills, by its id. Rank 0 drops one, and is never refused."""
    application = _editable(application)
    before = dict(application.skills)
    wanted = {key: rank for key, rank in (before | dict(ranks)).items() if rank > 0}
    contents = Contents(application)
    had, faults = contents.skills.faults(), contents.with_skills(wanted).faults()
    raised = {key for key in wanted if wanted[key] > before.get(key, 0)}
    # A new skill may be taken first, and leave too little for an older one.
    if raised and (blamed := [key for key in faults if key in raised or key not in had]):
        raise Conflict("cannot_buy", faults[blamed[0]])
    application.skills = [list(pair) for pair in wanted.items()]
    return _save(application)


@writing()
def send(application: Application) -> Application:
    application = _current(application)
    if application.state == State.WAITING:
        return application
    contents = Contents(_editable(application))
    if problems := contents.problems():
        raise Conflict("not_ready", f"It was not sent. {' '.join(problems)}")
    queue = Application.objects.kept().filter(
        campaign=application.campaign, state__in=Application.OPEN
    )
    if not application.is_open and queue.count() >= limits.MOST_OPEN:
        message = "Staff have too many applications to read. Yours is kept: send it in a few days."
        raise Conflict("queue_full", message)
    application.state, application.sent_at = State.WAITING, timezone.now()
    application.price = contents.skills.price
    return _save(application)


@writing()
def take_back(application: Application) -> Application:
    """Take it out of the queue, to change it."""
    application = _current(application)
    if application.state != State.WAITING:
        return _editable(application)
    application.state, application.note = State.RETURNED, ""
    return _save(application)


@writing()
def withdraw(application: Application) -> None:
    """Erase it, unless it has been decided."""
    application = _current(application)
    _require_undecided(application)
    application.delete()


def sign_in_key(application: Application) -> AccessKey | None:
    """The link that an approved newcomer may sign in by, until staff revoke it."""
    return live_keys(AccessKey.Kind.LINK).filter(pk=application.key_id or 0).first()


def details_of(application: Application) -> tuple[str, ...]:
    """The `DETAILS` that this applicant is asked for."""
    return ("character_name", "caster") if application.member_id else DETAILS


def erase_lapsed(campaign: Campaign) -> None:
    Application.objects.lapsed().filter(campaign=campaign).delete()


def _start(
    application: Application, details: Mapping[str, Any], attempt: UUID | None, caller: str
) -> Application:
    # Keyed, so that knowing an application's id is no way to its secret.
    seed = f"attempt {attempt or uuid4()} {application.campaign_id} {application.member_id}"
    digest = hashlib.sha256(derive_secret(seed).encode()).digest()
    application.uuid = UUID(bytes=digest[:16], version=4)
    if earlier := Application.objects.kept().filter(uuid=application.uuid).first():
        if earlier.player_name != details.get("player_name"):
            message = "This page has started another application already. Open the join link again."
            raise Conflict("operation_reused", message)
        return earlier
    limits.STARTS.require_some(caller)
    erase_lapsed(application.campaign)
    drafts = Application.objects.filter(campaign=application.campaign, state=State.DRAFT)
    if drafts.count() >= limits.MOST_DRAFTS:
        message = "Too many applications have been started. Tell the organisers, or try later."
        raise Conflict("too_many_drafts", message)
    links.give_secret(application)
    _set_details(application, details, DETAILS)
    limits.STARTS.charge(caller, 1)
    return application


def _set_details(
    application: Application, details: Mapping[str, Any], allowed: tuple[str, ...]
) -> None:
    assign(application, details, allowed)
    if not application.player_name.strip():
        raise Invalid.field("player_name", "Give your name.")
    _save(application)


def _set_answers(application: Application, changes: Edit) -> None:
    contents = Contents(application)
    fields = {str(field.uuid): field for field in contents.fields}
    values, seen, faults = {}, {}, {}
    for key, given in changes.items():
        if key not in fields:
            raise Invalid.field("values", "One of those fields is not on the form.")
        try:
            values[key] = offered(fields[key], given)
        except ValidationError as error:
            faults[key] = error.messages
        with suppress(KeyError, ValidationError):
            seen[key] = kinds.clean(fields[key], changes.seen[key])
    if faults:
        raise Invalid(faults)
    stored = {key: contents.values.get(fields[key], []) for key in values}
    require_unchanged(Edit(values, seen), stored)
    # The form has shown those that no longer fit, and asked again.
    application.answers.filter(
        field__in=[*(fields[key] for key in values), *contents.unfit]
    ).delete()
    Answer.objects.bulk_create(
        Answer(
            application=application,
            field=fields[key],
            kind=fields[key].kind,
            value=value,
            text=kinds.in_words(fields[key], value),
        )
        for key, value in values.items()
        if value
    )
    length = sum(map(len, application.answers.values_list("text", flat=True)))
    if length > limits.MOST_CHARACTERS:
        raise Conflict(
            "too_long",
            f"Nothing was saved: your answers hold {length:,} characters, "
            f"and may hold {limits.MOST_CHARACTERS:,} in all.",
        )


def _save(application: Application) -> Application:
    application.mark_changed()
    save_valid(application, check_relations=False)
    return application


def _current(application: Application) -> Application:
    kept = Application.objects.kept().select_related("campaign", "member")
    current = kept.filter(uuid=application.uuid).first()
    if current is None:
        raise links.BadLink
    return current


def _editable(application: Application) -> Application:
    application = _current(application)
    _require_undecided(application)
    if not application.is_editable:
        raise Conflict("sent", "Nothing was changed: it is with staff. Take it back to change it.")
    return application


def _require_undecided(application: Application) -> None:
    if application.is_decided:
        outcome = application.get_state_display().lower()
        raise Conflict("decided", f"Nothing was changed: it has been {outcome}.")
