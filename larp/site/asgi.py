"""The ASGI application: collected static files, live streams, and Django for all else."""

import gc
import os
from importlib import import_module
from wsgiref.headers import Headers

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver
from servestatic import ServeStaticASGI

from larp.base.memory import collect_garbage_briefly
from larp.base.server.protocol import Application, Message, Receive, Send
from larp.base.server.threads import Threads

# A worker's policy comes from its own response. Safari before 16 compiles WebAssembly only under
# 'unsafe-eval'. In return, this worker may request nothing.
PYTHON_WORKER_POLICY = "default-src 'none'; script-src 'unsafe-eval'"


def create_application() -> ServeStaticASGI:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larp.site.settings")
    django.setup(set_prefix=False)
    # Django's own ASGI handler opens a thread and a database connection for every request,
    # which slows a sheet by a third. A pool keeps both, and bounds their number.
    site = Threads(WSGIHandler(), settings.THREADS, settings.REQUESTS_AT_ONCE)
    # It imports models, which Django allows only now.
    streams = import_module("larp.campaign.live.streams")
    get_resolver().url_patterns  # noqa: B018  # loads every view
    # What is loaded by now lives for good, so the collector need not walk it during requests.
    gc.freeze()
    collect_garbage_briefly()
    return ServeStaticASGI(
        streams.WithStreams(_with_whole_bodies(site)),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
        allow_all_origins=False,
        add_headers_function=_confine_python_worker,
    )


def _confine_python_worker(headers: Headers, path: str, url: str) -> None:
    if url.startswith(f"{settings.STATIC_URL}js/offline/worker."):
        headers["Content-Security-Policy"] = PYTHON_WORKER_POLICY


def _with_whole_bodies(site: Threads) -> Application:
    """Read each body first, so that a phone out of range holds no thread and saves no half form."""

    async def respond(scope: Message, receive: Receive, send: Send) -> None:
        has_file = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/")
        limit = settings.LARGEST_REQUEST if has_file else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body, has_more = bytearray(), True
        # One byte past the limit is enough for Django to refuse the request.
        while has_more and len(body) <= limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            has_more = message.get("more_body", False)

        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        headers.append((b"content-length", b"%d" % len(body)))
        await site.respond({**scope, "headers": headers}, bytes(body), send)

    return respond
