"""What the fuzz tests share. BONECASTER_FUZZ=N tries N times as many inputs, and new ones."""

import os
import signal
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

_LONG_RUN = int(os.environ.get("BONECASTER_FUZZ", 0))
# Of processor time, so that a busy machine does not look like a hang.
HANG_SECONDS = 10

ODD_TEXTS = [
    *("", " ", "\0", "\n", "\x1f", "\ud800", "\u202e", "-1", "0", "1e999", "NaN", "²", "٣"),
    *("İ", "ß", "9" * 30, "9" * 5000, "{0}", "%s", "\\", '"', "[" * 2000),
]
texts = st.sampled_from(ODD_TEXTS) | st.text(st.characters(), max_size=8)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 30) | st.integers() | st.floats() | texts,
    lambda values: st.lists(values, max_size=3) | st.dictionaries(texts, values, max_size=3),
    max_leaves=4,
)


def examples(count, **more):
    return settings(
        max_examples=count * (_LONG_RUN or 1),
        derandomize=not _LONG_RUN,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        **more,
    )


@st.composite
def damaged(draw, good, scraps=texts):
    """Good text or bytes, with a few stretches cut out, replaced or repeated."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(good)))
        end = start + draw(st.integers(0, 6))
        scrap = draw(scraps | st.sampled_from([good[start:end] * times for times in (0, 2, 500)]))
        good = good[:start] + scrap + good[end:]
    return good


@contextmanager
def no_hang():
    if not hasattr(signal, "setitimer"):
        yield
        return
    previous = signal.signal(signal.SIGPROF, lambda *_: pytest.fail("It hangs."))
    signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
