import gc


def collect_garbage_seldom() -> None:
    """Python's default has the collector walk Django's objects for a sixth of a long job."""
    gc.set_threshold(20_000)
