import gc


def collect_garbage_seldom() -> None:
    """Run the collector seldom. By default it takes a sixth of a long job."""
    gc.set_threshold(20_000)


def collect_garbage_briefly() -> None:
    """Run the collector in short pauses, since a server's requests all wait for it.

    A full collection takes a tenth of a second and finds little, so it comes once in many minutes.
    """
    gc.set_threshold(4_000, 5, 1_000)
