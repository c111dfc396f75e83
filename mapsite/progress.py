"""How the stages tell a caller how far they are."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the work done and the work in all."""


def silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""
