from collections import defaultdict
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html

from larp.base.bidi import isolated
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.web.table import Table, row_urls
from larp.campaign.people import members
from larp.campaign.people.web.namesakes import ask_about_namesake
from larp.campaign.web.forms import (
    NewPasswordField,
    Values,
    form_field,
    form_page,
    posted,
    username_field,
)
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, paged, write

# A template would take several times as long over a hundred rows.
_NAMES = '<th scope="row"><a href="{}">{}</a></th><td>{}</td>'
_LINK = '<td><a href="{}" aria-label="Link for {}">Link</a></td>'
_ROLE_CHOICES = [
    (Role.PLAYER, "Player: sees and spends from their own characters"),
    (Role.REFEREE, "Referee: also runs duels, and sees the duelists' sheets"),
    (Role.STAFF, "Staff: also edits characters and events, awards and corrects"),
    (Role.ORGANISER, "Organiser: also sets roles and settings"),
]


class NameForm(forms.Form):
    name = form_field(Member, "name")


class MemberForm(NameForm):
    role = forms.ChoiceField(choices=_ROLE_CHOICES, initial=Role.STAFF, widget=forms.RadioSelect)
    username = username_field(required=False, help_text="Players need none: they sign in by link.")
    password = NewPasswordField(
        required=False, help_text="Let them type it. At least 8 characters, and not a common one."
    )


@campaign_page(Role.STAFF)
def people(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    everyone = members.visible_members(viewer)
    crew = sorted(everyone.exclude(role=Role.PLAYER), key=lambda member: -Role(member.role).rank)
    table = Table(request, viewer, members.players(viewer))
    page = paged(request, table.rows)
    playing = defaultdict(list)
    characters = viewer.campaign.characters.filter(player__in=[each.pk for each in page])
    for player_pk, name in characters.values_list("player", "name"):
        playing[player_pk].append(isolated(name))
    page_of, link_of = row_urls(viewer, "player"), row_urls(viewer, "sign-in-link")
    rows = [
        (
            format_html(_NAMES, page_of(each), each, ", ".join(playing[each.pk]) or "No character"),
            cells,
            format_html(_LINK, link_of(each), each),
        )
        for each, cells in table.cells(list(page))
    ]
    context = {"crew": crew, "page": page, "table": table, "rows": rows}
    return render(request, "people/list.html", context)


@campaign_page(Role.ORGANISER, FORM)
def add_person(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        member = write(request, members.add_member, viewer, **values)
        how = f" They sign in as {member.user}." if member.user else ""
        messages.success(request, f"Added {member}.{how}")
        return go(viewer, "people")

    form, back = MemberForm(posted(request)), page_url(viewer, "people")
    ask_about_namesake(form, viewer, "name")
    return form_page(request, form, save, title="Add staff", button="Add them", back=back)


@campaign_page(Role.STAFF, FORM)
def edit_person(request: HttpRequest, viewer: Viewer, member_id: UUID) -> HttpResponse:
    member = members.get_member(viewer, member_id)
    form = _edit_form(request, viewer, member)
    ask_about_namesake(form, viewer, "name", but_not=member)
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        changes = changed_values(form)
        saved = write(request, members.update_member, viewer, member, **changes, seen=changes.seen)
        messages.success(request, f"Saved {saved}.")
        return go(viewer, "campaign" if saved == viewer.member else "people")

    back = page_url(viewer, "people")
    return form_page(request, form, save, title=f"Edit {member}", button="Save", back=back)


def _edit_form(request: HttpRequest, viewer: Viewer, member: Member) -> forms.Form:
    initial = {"name": member.name, "role": member.role}
    if not viewer.is_organiser:
        return NameForm(posted(request), initial=initial)
    form = MemberForm(posted(request), initial=initial)
    if member.user:
        del form.fields["username"]
        form.fields["password"].label = f"New password for {member.user}"
        form.fields["password"].help_text = (
            "Leave this empty to keep their password. "
            "A new one signs them out everywhere, and revokes their API tokens."
        )
    return form
