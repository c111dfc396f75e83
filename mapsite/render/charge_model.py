"""The classifier of charges, as `describe/charges.js` reads it."""

from typing import TYPE_CHECKING

import numpy as np

from mapsite.classifiers.records import Trial
from mapsite.render.parcels import Parcel

if TYPE_CHECKING:
    from mapsite.classifiers.linear import LinearClassifier

_STEPS_TO_ONE = 256  # the rounding then moves a margin by about 0.001
_FINEST_SCALE = 1e-3


def charge_model(model: LinearClassifier, trial: Trial) -> Parcel:
    """Its numbers: the terms' columns as gaps, their scales, and each class's weights, the sign last."""
    # A build without a classifier doesn't pay for these imports.
    from mapsite.classifiers import base, linear, terms

    steps = np.rint(model.weights_[:-1].T * _STEPS_TO_ONE).astype(int).ravel()
    header = {
        "classes": [None if name == base.OTHER else name for name in model.classes_.tolist()],
        "intercepts": model.weights_[-1].tolist(),
        "terms": len(model.columns_),
        "stepsToOne": _STEPS_TO_ONE,
        "finestScale": _FINEST_SCALE,
        "number": terms.NUMBER if model.by_character_ else None,
        "shortest": model.shortest_,
        "faintest": linear._FAINT * model.shortest_,
        "sharpness": model.sharpness_,
        "bar": max(trial.bar, model.least_probability),
        "trusted": trial.labels,
    }
    scales = np.rint(model.scales_ / _FINEST_SCALE).astype(int)
    gaps = np.diff(model.columns_, prepend=0)
    return Parcel(header, np.concatenate([gaps, scales, 2 * np.abs(steps) + (steps < 0)]))
