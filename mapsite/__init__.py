"""Turn a pile of judgments or statutes into a static library."""

from importlib import import_module
from typing import TYPE_CHECKING

from mapsite.errors import MapsiteError

if TYPE_CHECKING:
    from mapsite.pipeline import build
    from mapsite.report import Report
    from mapsite.topics.som import SelfOrganisingMap

__all__ = ["MapsiteError", "Report", "SelfOrganisingMap", "build"]

# Imported on first use, so that `mapsite --help` and the workers don't wait for scikit-learn.
_HOMES = {"build": "pipeline", "Report": "report", "SelfOrganisingMap": "topics.som"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'mapsite' has no attribute {name!r}")
    return getattr(import_module(f"mapsite.{_HOMES[name]}"), name)
