"""Turn a pile of judgments or statutes into a static library."""

from importlib import import_module
from typing import TYPE_CHECKING

from mapsite.errors import MapsiteError

if TYPE_CHECKING:
    from mapsite.classifiers.methods import classifier
    from mapsite.learning import evaluate, predict, train
    from mapsite.pipeline import build
    from mapsite.publish.library import Library, read_library
    from mapsite.publish.packing import pack
    from mapsite.report import Report
    from mapsite.topics.som import SelfOrganisingMap

__all__ = [
    "Library",
    "MapsiteError",
    "Report",
    "SelfOrganisingMap",
    "build",
    "classifier",
    "evaluate",
    "pack",
    "predict",
    "read_library",
    "train",
]

# Imported on first use, so that `mapsite --help` and the workers don't wait for scikit-learn.
_HOMES = {
    "Library": "publish.library",
    "Report": "report",
    "SelfOrganisingMap": "topics.som",
    "build": "pipeline",
    "classifier": "classifiers.methods",
    "evaluate": "learning",
    "pack": "publish.packing",
    "predict": "learning",
    "read_library": "publish.library",
    "train": "learning",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'mapsite' has no attribute {name!r}")
    return getattr(import_module(f"mapsite.{_HOMES[name]}"), name)
