"""A trained model's file: a zip of JSON and NumPy arrays, from which nothing is run or unpickled."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from mapsite.annotations import Task
from mapsite.classifiers.bands import Banded
from mapsite.classifiers.bert import ChunkedBert
from mapsite.classifiers.case_based import CaseBased
from mapsite.classifiers.forest import SpreadForest
from mapsite.classifiers.linear import LinearClassifier, LinearSetClassifier
from mapsite.classifiers.model import Model
from mapsite.classifiers.records import Trial
from mapsite.classifiers.rules import RuleClassifier
from mapsite.classifiers.sammon_qda import SammonQda
from mapsite.classifiers.sentencing import SentenceForest
from mapsite.classifiers.treatment import TreatmentClassifier
from mapsite.classifiers.trivial import CommonestClass, CommonestSet
from mapsite.classifiers.two_phase import BandMachine, TopArticles, TwoPhase
from mapsite.errors import ModelError, OutputError

FORMAT = 1
LARGEST_MODEL = 4 * 2**30  # unpacked
_HEADER = "model.json"
_ESTIMATORS = {
    kind.__name__: kind
    for kind in (
        *(Banded, BandMachine, CaseBased, ChunkedBert, CommonestClass, CommonestSet, LinearClassifier),
        *(LinearSetClassifier, RuleClassifier, SammonQda, SentenceForest, SpreadForest, TopArticles),
        *(TreatmentClassifier, TwoPhase),
    )
}
# They name the trainer's own files or hardware, and are not needed to predict.
_LOCAL = ("rules", "ntusd", "statutes", "bert", "device")


@dataclass(frozen=True)
class Trained:
    model: Model
    method: str
    language: str  # without its script
    trial: Trial  # on cases held back from training
    seen: list[str]  # the groups that it learnt from, as hashes
    written: dict[str, Any]  # labels as the source spells them


def _packed(value: Any, arrays: list[np.ndarray]) -> Any:
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"array": len(arrays) - 1}
    if sparse.issparse(value):
        return {"sparse": _packed([value.data, value.indices, value.indptr, list(value.shape)], arrays)}
    if type(value).__name__ in _ESTIMATORS:
        state = {name: own for name, own in vars(value).items() if name not in _LOCAL}
        return {"estimator": type(value).__name__, "state": _packed(state, arrays)}
    if isinstance(value, dict):
        return {"table": {name: _packed(own, arrays) for name, own in value.items()}}
    if isinstance(value, list | tuple):
        return [_packed(own, arrays) for own in value]
    return value.item() if isinstance(value, np.generic) else value


def _unpacked(value: Any, archive: zipfile.ZipFile) -> Any:
    match value:
        case {"array": number}:
            return np.load(io.BytesIO(archive.read(f"{number}.npy")), allow_pickle=False)
        case {"sparse": parts}:
            *arrays, shape = _unpacked(parts, archive)
            matrix = sparse.csr_array(tuple(arrays), tuple(shape))
            matrix.check_format()
            return matrix
        case {"estimator": kind, "state": state}:
            estimator: Any = _ESTIMATORS[kind]()
            vars(estimator).update(_unpacked(state, archive))
            return estimator
        case {"table": table}:
            return {name: _unpacked(own, archive) for name, own in table.items()}
        case list():
            return [_unpacked(own, archive) for own in value]
    return value


def is_model(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return _HEADER in archive.namelist()


def check_destination(path: Path) -> None:
    if path.exists() and not (path.is_file() and (is_model(path) or not path.stat().st_size)):
        raise OutputError(f"{path} is there already and is no model. Name another file with -o.")


def _write(file: Path | io.BytesIO, model: Model, about: dict[str, Any], compression: int) -> None:
    arrays: list[np.ndarray] = []
    header = {"format": FORMAT, **about, **{name: _packed(own, arrays) for name, own in vars(model).items()}}
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps(header, ensure_ascii=False), compression, 1)
        for number, array in enumerate(arrays):
            np.save(content := io.BytesIO(), array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{number}.npy"), content.getvalue(), compression, 1)


def _model(header: dict[str, Any], archive: zipfile.ZipFile) -> Model:
    return Model(
        Task(header["task"]), *(_unpacked(header[name], archive) for name in ("estimator", "penalties"))
    )


def model_bytes(model: Model) -> bytes:
    _write(content := io.BytesIO(), model, {}, zipfile.ZIP_STORED)
    return content.getvalue()


def model_from(content: bytes) -> Model:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return _model(json.loads(archive.read(_HEADER)), archive)


def save_model(path: Path, trained: Trained) -> None:
    about = {name: value for name, value in vars(trained).items() if name != "model"}
    unfinished = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _write(unfinished, trained.model, about | {"trial": trained.trial._asdict()}, zipfile.ZIP_DEFLATED)
        unfinished.replace(path)
    except OSError as error:
        raise OutputError(f"Can't save the model as {path}: {error.strerror}.") from error


def load_model(path: Path) -> Trained:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_MODEL:
                raise ModelError(
                    f"{path} unpacks to more than {LARGEST_MODEL // 2**30} GB, which no model does."
                )
            header = json.loads(archive.read(_HEADER))
            if header["format"] > FORMAT:
                raise ModelError(f"{path} was trained by a newer mapsite. Upgrade mapsite to use it.")
            trial = Trial(**header["trial"])
            return Trained(
                _model(header, archive),
                header["method"],
                header["language"],
                trial._replace(labels=tuple(trial.labels)),
                header["seen"],
                header["written"],
            )
    except OSError as error:
        raise ModelError(f"{path} can't be opened: {error.strerror}.") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        TypeError,
        ValueError,
        EOFError,
        RecursionError,
    ) as error:
        raise ModelError(f"{path} is damaged, or is no model from `mapsite train`.") from error
