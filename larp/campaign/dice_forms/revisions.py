"""The form for stored settings or traits. A stale one is refused, and loses nobody's work."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.edits import Edit
from larp.base.refusals import Refusal
from larp.base.tabletop.fields import Field, Values
from larp.campaign.dice_forms.form_data import whole_number
from larp.campaign.dice_forms.questions import Questions
from larp.campaign.web.forms import posted


@dataclass(frozen=True)
class Stored:
    fields: Sequence[Field]
    values: Values
    revision: int


def revision_sent(request: HttpRequest) -> int | None:
    """One that cannot be read matches no revision."""
    if "revision" not in request.POST:
        return None
    revision = whole_number(request.POST["revision"])
    return revision if isinstance(revision, int) else -1


def revising_page(
    request: HttpRequest,
    stored: Stored,
    save: Callable[[Values, int | None], HttpResponse],
    template: str = "traits/revise.html",
    **context: object,
) -> HttpResponse:
    """`save` is handed what was changed, and the revision that the form opened with."""
    questions = Questions(stored.fields, posted(request), stored.values)
    opened, revision = opened_with(request) or stored.values, revision_sent(request)
    status = 400 if questions.is_bound else 200
    if questions.is_valid():
        typed = {each.name: each.clean(questions.values.get(each.name)) for each in stored.fields}
        changes = {name: value for name, value in typed.items() if value != opened.get(name)}
        try:
            return save(Edit(changes, opened), revision)
        except Refusal as refusal:
            if refusal.code == "stale":
                questions, status = _merged(stored, opened, changes), refusal.status
                opened, revision = stored.values, stored.revision
            else:
                status = questions.refuse(refusal)
    context |= {
        "questions": questions,
        "opened": json.dumps(opened),
        "revision": stored.revision if revision is None else revision,
    }
    return render(request, template, context, status=status)


def opened_with(request: HttpRequest) -> dict[str, Any]:
    """The values that the form showed when it was drawn."""
    try:
        opened = json.loads(request.POST.get("opened", ""))
    except (ValueError, RecursionError):
        return {}
    return opened if isinstance(opened, dict) else {}


def _merged(stored: Stored, opened: Values, changes: Values) -> Questions:
    """What is stored now, with this form's changes laid over it."""
    questions = Questions(stored.fields, None, {**stored.values, **changes})
    theirs = [each for each in stored.fields if stored.values[each.name] != opened.get(each.name)]
    questions.general_errors.append(
        f"Nothing was saved: someone changed {', '.join(each.label for each in theirs) or 'this'} "
        "meanwhile. The form now has their changes and yours. Check it, and save again."
    )
    for field in theirs:
        if changes.get(field.name, stored.values[field.name]) != stored.values[field.name]:
            questions.errors[field.name] = ["You both changed this. Saving replaces theirs."]
    return questions
