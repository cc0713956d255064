import gc


def collect_garbage_seldom() -> None:
    """Python's default has the collector walk Django's objects for a sixth of a long job."""
    gc.set_threshold(20_000)


def collect_garbage_briefly() -> None:
    """For a server, where every request waits for the collector: more often, in short pauses."""
    gc.set_threshold(2_000)
