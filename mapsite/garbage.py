"""How often Python looks for garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def seldom_collecting_garbage(records: int = 300_000) -> Iterator[None]:
    """A build makes millions of small records and few cycles, and Python would look for cycles every 700."""
    thresholds = gc.get_threshold()
    gc.set_threshold(records, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
