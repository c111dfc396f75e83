"""Which estimator a method's name means, for each task."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import cast

from mapsite.annotations import Task
from mapsite.classifiers.bands import Banded
from mapsite.classifiers.base import Classifier
from mapsite.classifiers.bert import ChunkedBert
from mapsite.classifiers.case_based import CaseBased
from mapsite.classifiers.linear import LinearClassifier, LinearSetClassifier
from mapsite.classifiers.rules import RuleClassifier
from mapsite.classifiers.sammon_qda import SammonQda
from mapsite.classifiers.sentencing import SentenceForest
from mapsite.classifiers.treatment import TreatmentClassifier
from mapsite.classifiers.trivial import CommonestClass, CommonestSet
from mapsite.classifiers.two_phase import TopArticles, TwoPhase
from mapsite.errors import ModelError
from mapsite.settings import Settings

TRIVIAL = "trivial"
Options = Mapping[str, object]

METHODS: dict[Task, dict[str, Callable[[], Classifier]]] = {
    Task.CHARGE: {
        "auto": LinearClassifier,
        "rules": RuleClassifier,
        "case-based": CaseBased,
        "sammon-qda": SammonQda,
        "chunked-bert": ChunkedBert,
        TRIVIAL: CommonestClass,
    },
    Task.ARTICLES: {"auto": LinearSetClassifier, "two-phase": TopArticles, TRIVIAL: CommonestSet},
    Task.SENTENCE: {
        "auto": SentenceForest,
        "two-phase": TwoPhase,
        "case-based": lambda: Banded(CaseBased()),
        "sammon-qda": lambda: Banded(SammonQda()),
        "chunked-bert": lambda: Banded(ChunkedBert()),
        TRIVIAL: lambda: Banded(CommonestClass()),
    },
    Task.TREATMENT: {
        "auto": TreatmentClassifier,
        "rules": RuleClassifier,
        "case-based": CaseBased,
        "sammon-qda": SammonQda,
        "chunked-bert": ChunkedBert,
        TRIVIAL: CommonestClass,
    },
}


def _tunable(estimator: Classifier) -> Classifier:
    return cast(Classifier, getattr(estimator, "classifier", estimator))


def check_options(methods: Iterable[tuple[Task, str]], options: Options) -> None:
    known = {name for own in methods for name in _tunable(make_estimator(*own, {})).get_params()}
    if unknown := sorted(options.keys() - known):
        raise ModelError(
            f"No chosen method has the option `{unknown[0]}`. They have: {', '.join(sorted(known))}."
        )


def _like(default: object, name: str, value: object) -> object:
    """A value, perhaps typed on the command line, as the parameter's own type."""
    try:
        if isinstance(default, bool):
            return {"true": True, "false": False}[str(value).lower()]
        if isinstance(default, str):
            return str(value)
        number = type(default)(str(value))  # type: ignore[call-arg]
        if 0 <= number < 1e9 and (number or isinstance(default, float)):  # type: ignore[operator]
            return number
    except KeyError, ValueError:
        pass
    raise ModelError(f'The option `{name}` can\'t be "{value}". Its default is {str(default).lower()}.')


def make_estimator(task: Task, method: str, options: Options) -> Classifier:
    """Options that belong to other methods are passed over."""
    if method not in METHODS[task]:
        names = ", ".join(name for name in METHODS[task] if name != TRIVIAL)
        raise ModelError(f'"{method}" is no method for the task {task}. Choose from: {names}.')
    estimator = METHODS[task][method]()
    defaults = _tunable(estimator).get_params()
    own = {name: _like(defaults[name], name, value) for name, value in options.items() if name in defaults}
    _tunable(estimator).set_params(**own)
    return estimator


def task_named(name: str) -> Task:
    if name.lower() not in list(Task):
        raise ModelError(f'"{name}" is no task. Choose from: {", ".join(Task)}.')
    return Task(name.lower())


def classifier(task: str, method: str = "auto", **options: object) -> Classifier:
    """A scikit-learn estimator over texts, not yet fitted."""
    check_options([(task_named(task), method)], options)
    return make_estimator(task_named(task), method, options)


def options_in(settings: Settings, home: Path) -> dict[str, object]:
    """Paths in the settings are relative to `home`."""
    own = settings.estimates
    paths = {
        "rules": own.rules and str(home / own.rules),
        "ntusd": own.ntusd and str(home / own.ntusd),
        "bert": str(home / own.bert) if own.bert and (home / own.bert).is_dir() else own.bert,
        "statutes": "|".join(str(home / path) for path in settings.statutes),
    }
    return {**paths, **own.options}
