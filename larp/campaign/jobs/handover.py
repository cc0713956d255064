"""How a view that has long work to do gets itself run in a worker process."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from larp.base.jobs.pool import workers
from larp.base.jobs.requests import Reply, RequestJob, can_hand_over
from larp.base.jobs.tracking import Cancelled, Tracker
from larp.base.processes import ChildLost
from larp.base.rate_limits import Allowance
from larp.base.refusals import Conflict, Refusal, Unavailable
from larp.base.server.middleware import Handler
from larp.base.server.threads import step_aside
from larp.base.storage_faults import storage_refusal
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.errors import refusal_response

# A script names its job in the header. A link or a form can send none, so it uses the cookie.
JOB_HEADER, JOB_COOKIE = "Job-Id", "job"
# A record or a score sheet of no more than this is judged sooner than a worker could start.
SHORT_BODY = 2_000
_KEPT_IN_MEMORY = 2_000_000

logger = logging.getLogger(__name__)


@dataclass
class _Handover(Exception):
    asker: UUID | None
    is_public: bool
    allowance: Allowance | None
    on_reply: Callable[[HttpResponseBase], None]


def move_to_worker(
    request: HttpRequest,
    viewer: Viewer | None = None,
    *,
    is_public: bool = False,
    allowance: Allowance | None = None,
    on_reply: Callable[[HttpResponseBase], None] = lambda reply: None,
) -> None:
    """Leave the view here, and have a worker run it from its start. There, this does nothing.

    Call it once rights are checked, and before anything is written. The viewer may follow and
    cancel the job, and its processor time is charged to their `allowance`. Say `is_public` if
    anyone at all may ask. `on_reply` is called in this process, with the worker's reply.
    """
    if can_hand_over(request):
        raise _Handover(viewer.member.uuid if viewer else None, is_public, allowance, on_reply)


def prepare_worker(request: HttpRequest) -> None:
    """For a page that offers long work, so that a worker is ready when the button is pressed."""
    if can_hand_over(request):
        workers.prepare()


def move_post_to_worker(request: HttpRequest, viewer: Viewer) -> None:
    """For a form that is quick to show and long to carry out."""
    if request.method == "POST":
        move_to_worker(request, viewer)
    prepare_worker(request)


def has_long_body(request: HttpRequest) -> bool:
    return int(request.META.get("CONTENT_LENGTH") or 0) > SHORT_BODY


def new_spool() -> IO[bytes]:
    """A file for a reply. It has no name, so nothing is left of it whatever happens."""
    return SpooledTemporaryFile(_KEPT_IN_MEMORY, dir=str(settings.DATA_FOLDER))


class HandoverMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if not isinstance(error, _Handover):
            return None
        try:
            return _hand_over(request, error)
        except ChildLost as loss:
            logger.error("A worker was lost. %s", loss)
            refusal: Refusal | None = Unavailable(
                "worker_lost",
                "The work was cut short. All or none of it was saved: look before you try again.",
            )
        except (Refusal, OSError) as fault:
            refusal = fault if isinstance(fault, Refusal) else storage_refusal(fault)
            if refusal is None:
                raise
        assert refusal
        return refusal_response(request, refusal)


def _hand_over(request: HttpRequest, handover: _Handover) -> HttpResponseBase:
    step_aside()
    job_id = _job_id(request)
    tracker = Tracker(handover.asker, job_id) if handover.asker and job_id else None
    if handover.allowance:
        handover.allowance.require_some(handover.asker)
    with ExitStack() as unsent:
        body = unsent.enter_context(new_spool())
        reply = _run(RequestJob(request, tracker), body, tracker, handover.is_public)
        request.meter.add(reply.processor_seconds)  # type: ignore[attr-defined]
        if handover.allowance:
            handover.allowance.charge(handover.asker, reply.processor_seconds)
        if tracker and reply.is_cancelled:
            return _cancelled(request, tracker)
        response = reply.with_body(body)
        handover.on_reply(response)
        unsent.pop_all()
    return response


def _run(job: RequestJob, body: IO[bytes], tracker: Tracker | None, is_public: bool) -> Reply:
    if tracker is None:
        return workers.run(job, body.write, is_public=is_public)
    tracker.begin()
    try:
        return workers.run(
            job, body.write, is_public=is_public, while_waiting=tracker.require_wanted
        )
    except Cancelled:
        return Reply(is_cancelled=True)
    finally:
        tracker.end()


def _cancelled(request: HttpRequest, tracker: Tracker) -> HttpResponse:
    message = "Cancelled. Nothing was saved." if request.method == "POST" else "Cancelled."
    tracker.note_cancelled(message)
    if JOB_HEADER in request.headers:
        raise Conflict("cancelled", message)
    # The browser then stays on its page, with the form as it was.
    return HttpResponse(status=204)


def _job_id(request: HttpRequest) -> UUID | None:
    text = request.headers.get(JOB_HEADER)
    try:
        return UUID(request.COOKIES.get(JOB_COOKIE, "") if text is None else text)
    except ValueError:
        if text is None:
            return None
        raise Refusal("bad_job_id", "A job's id must be a UUID.") from None
