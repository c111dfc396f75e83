"""`auto` for sentences: kernel regression sums up the words, and a forest weighs that with the numbers."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import sklearn
from numpy.typing import NDArray
from scipy import sparse
from scipy.linalg import lapack
from scipy.special import softmax
from sklearn.exceptions import ConvergenceWarning

from mapsite.classifiers import circumstances, terms
from mapsite.classifiers.bands import BANDS, COVERAGE, TermEstimator, band_numbers, quantiles
from mapsite.classifiers.base import Floats, Texts
from mapsite.classifiers.forest import SpreadForest

_STEPS = (2, 4, 6, 7, 12, 18, 24, 36, 60, 84)  # months that a term may reach
_RIDGE = 0.3
_NEIGHBOURS = 15
_GRAVE_TERMS = 100
_COMMON_CHARGES = 40
_RARE_BAND_FAVOUR = 0.5
_BATCH = 4000


class _Reading(NamedTuple):
    deed: sparse.csr_array
    record: sparse.csr_array
    quantities: Floats  # logarithms
    cues: Floats


def _targets(months: Floats, charges: Sequence[str]) -> Floats:
    """What the regression learns: the term, and the charge with its usual term, which is less noisy."""
    logs = np.log1p(months)
    names = np.array(charges)
    medians = {name: np.median(logs[names == name]) for name in set(charges) - {""}}
    usual = np.array([medians.get(name, own) for name, own in zip(charges, logs, strict=True)])
    common = [name for name, uses in Counter(charges).most_common(_COMMON_CHARGES) if uses >= 25]
    targets = np.column_stack(
        [
            *(logs, usual, logs - usual),
            months[:, None] >= _STEPS,
            usual[:, None] > np.log1p([19, 32, 59]),
            *(names == name for name in common),
        ]
    )
    centred: Floats = (targets - targets.mean(axis=0)).astype(np.float32)
    return centred


class SentenceForest(TermEstimator):
    def __init__(self, most_cases: int = 8000) -> None:
        self.most_cases = most_cases

    def _read(self, texts: Texts) -> _Reading:
        deeds, records = zip(*map(circumstances.deed_and_record, texts), strict=True)
        return _Reading(
            terms.term_sets(deeds, self.by_character_),
            terms.term_sets(records, self.by_character_),
            np.log1p(np.array(list(map(circumstances.quantities, deeds, records, strict=True)), np.float32)),
            np.array(list(map(circumstances.cues, deeds)), np.float32),
        )

    def _vectors(self, deed: sparse.csr_array, record: sparse.csr_array) -> sparse.csr_array:
        """Of terms that are cut to the known columns already."""
        parts = (deed.multiply(self.deed_weights_), record.multiply(self.record_weights_))
        return sparse.hstack([terms.unit(parts[0].tocsr()), 0.45 * terms.unit(parts[1].tocsr())], "csr")

    def _profile(self, reading: _Reading) -> Floats:
        """Cues at length one, then quantities in standard deviations."""
        present = np.sign(reading.cues)
        cues = present / np.sqrt(np.maximum(present.sum(axis=1, keepdims=True), 1))
        return np.hstack([cues, (reading.quantities - self.means_) / self.deviations_], dtype=np.float32)

    def _kernel(self, likeness: Floats, profile: Floats) -> Floats:
        """In place, a few rows at a time. Cases are alike if their words, cues and quantities all are."""
        cues, sizes = np.split(self.profile_, [circumstances.CUES], axis=1)
        squares = (sizes**2).sum(axis=1)
        for start in range(0, len(likeness), 64):
            rows = likeness[start : start + 64]
            own_cues, own = np.split(profile[start : start + 64], [circumstances.CUES], axis=1)
            distances = (own**2).sum(axis=1, keepdims=True) + squares - 2 * own @ sizes.T
            rows[:] = (rows * (rows + 1) / 4 + 0.15 * (own_cues @ cues.T) ** 2) * (
                1 + np.exp(distances / -70)
            )
            rows += 0.3
        return likeness

    def _neighbours(self, likeness: Floats, is_training: bool) -> Floats:
        """What the most similar cases received."""
        count = max(1, min(_NEIGHBOURS, likeness.shape[1] - 1))
        summaries = []
        for start in range(0, len(likeness), 256):
            rows = likeness[start : start + 256].copy()
            if is_training:
                np.fill_diagonal(rows[:, start:], 0)
            nearest = np.argpartition(rows, -count, axis=1)[:, -count:]
            weights, logs = np.take_along_axis(rows, nearest, 1) ** 4 + 1e-12, self.logs_[nearest]
            closest = np.take_along_axis(logs, weights.argmax(axis=1)[:, None], 1)
            mean = np.average(logs, 1, weights)
            summaries.append(
                np.column_stack([mean, np.median(logs, 1), logs.std(1), weights.max(1), closest])
            )
        return np.vstack(summaries)

    def _features(self, reading: _Reading, regressed: Floats, neighbours: Floats) -> Floats:
        grave = reading.deed[:, self.grave_columns_].toarray()
        return np.hstack([regressed, neighbours, reading.quantities, reading.cues, grave], dtype=np.float32)

    def _learn_words(self, reading: _Reading, bands: NDArray[np.intp]) -> None:
        self.deed_columns_, rarity = terms.common_terms(reading.deed)
        self.deed_weights_ = np.sqrt(rarity)
        self.record_columns_, self.record_weights_ = terms.common_terms(reading.record)
        self.deeds_, self.records_ = (
            reading.deed[:, self.deed_columns_],
            reading.record[:, self.record_columns_],
        )
        # Long terms are few, and what parts them would be lost among the short ones.
        is_grave = bands >= 2
        strengths = terms.association(
            self.deeds_[is_grave], bands[is_grave, None] == np.arange(2, len(BANDS))
        )
        self.grave_columns_ = self.deed_columns_[
            np.argsort(-strengths.max(axis=1), kind="stable")[:_GRAVE_TERMS]
        ]
        self.means_, self.deviations_ = reading.quantities.mean(axis=0), reading.quantities.std(axis=0) + 1e-3
        self.profile_ = self._profile(reading)

    def _regress(self, kernel: Floats, targets: Floats) -> Floats:
        """For each case, what the regression would give had it been left out."""
        kernel[np.diag_indices(len(kernel))] += _RIDGE
        factor, _ = lapack.spotrf(kernel.T, lower=True, overwrite_a=True)
        inverse, _ = lapack.strtri(factor, lower=True, overwrite_c=True)
        self.duals_: Floats = inverse.T @ (inverse @ targets)
        left_out: Floats = targets - self.duals_ / np.einsum("ij,ij->j", inverse, inverse)[:, None]
        return left_out

    def _standard(self, features: Floats) -> Floats:
        standard: Floats = ((features - self.centres_) / self.widths_).clip(-6, 6)
        return standard

    def _learn_bands(self, features: Floats, bands: NDArray[np.intp], outcomes: NDArray[np.intp]) -> None:
        self.centres_, self.widths_ = features.mean(axis=0), features.std(axis=0) + 1e-6
        self.term_sizes_ = np.bincount(outcomes)
        self.band_weights_ = np.zeros((features.shape[1] + 1, len(BANDS)))
        if len(present := np.unique(bands)) > 1:
            model = sklearn.linear_model.LogisticRegression(alpha=50, max_iter=60)
            with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
                model.fit(self._standard(features), bands)
            # Of two classes, only the second has weights.
            self.band_weights_[:, present[-len(model.coef_) :]] = np.vstack([model.coef_.T, model.intercept_])

    def _steadied(self, spread: Floats, features: Floats) -> Floats:
        """A logistic regression has half the say on the band: the forest alone is noisy on the rare ones."""
        logits = self._standard(features) @ self.band_weights_[:-1] + self.band_weights_[-1]
        second = softmax(np.where(self.band_sizes_ > 0, logits, -np.inf), axis=1)
        spread = spread + 1e-3 * self.term_sizes_ / self.term_sizes_.sum()
        bands = band_numbers(self.terms_)
        spread *= 1 + second[:, bands] / self._by_band(spread)[:, bands]
        steadied: Floats = spread / spread.sum(axis=1, keepdims=True)
        return steadied

    def _calibrate(self, spread: Floats, months: Floats) -> None:
        """Courts favour round terms, so a range that includes its ends covers more than its quantiles say."""
        tails = np.linspace(0.02, 0.3, 57)
        low, high = np.hsplit(quantiles(spread, self.terms_, [*tails, *(1 - tails)]), 2)
        covered = ((low <= months[:, None]) & (months[:, None] <= high)).mean(axis=0)
        self.tail_ = float(tails[np.abs(covered - COVERAGE).argmin()])

    def fit(self, X: Texts, y: Sequence[float], charges: Sequence[str] | None = None, **_: object) -> Self:
        """`charges` helps to learn, and is not needed to predict."""
        kept = np.sort(np.random.default_rng(0).permutation(len(X))[: self.most_cases])
        texts, months = np.array(X, object)[kept].tolist(), np.asarray(y, float)[kept]
        outcomes, bands = self._learn_terms(months.tolist()), band_numbers(months)
        self.by_character_, self.logs_ = terms.is_chinese(texts), np.log1p(months)
        self.band_sizes_ = np.bincount(bands, minlength=len(BANDS))
        reading = self._read(texts)
        self._learn_words(reading, bands)
        vectors = self._vectors(self.deeds_, self.records_)
        likeness = terms.similarities(vectors, vectors)
        neighbours = self._neighbours(likeness, is_training=True)
        names = [""] * len(kept) if charges is None else np.array(charges, object)[kept].tolist()
        regressed = self._regress(self._kernel(likeness, self.profile_), _targets(months, names))
        features = self._features(reading, regressed, neighbours)
        targets = np.column_stack([1.5 * self.logs_, np.eye(len(BANDS))[bands]])
        self.forest_ = SpreadForest().fit(features, targets, outcomes, self.band_sizes_[bands] ** -0.5)
        self._learn_bands(features, bands, outcomes)
        self._calibrate(self._steadied(self.forest_.spread(features, is_training=True), features), months)
        return self

    def _spread(self, texts: Texts) -> Floats:
        known = self._vectors(self.deeds_, self.records_)
        spreads = []
        for start in range(0, len(texts), _BATCH):
            reading = self._read(texts[start : start + _BATCH])
            vectors = self._vectors(
                reading.deed[:, self.deed_columns_], reading.record[:, self.record_columns_]
            )
            likeness = terms.similarities(vectors, known)
            is_like_any = likeness.max(axis=1, keepdims=True) > 0.12
            neighbours = self._neighbours(likeness, is_training=False)
            regressed = self._kernel(likeness, self._profile(reading)) @ self.duals_
            features = self._features(reading, regressed, neighbours)
            spreads.append(self._steadied(self.forest_.spread(features), features) * is_like_any)
        return np.vstack(spreads)

    def _choose(self, probabilities: Floats) -> NDArray[np.intp]:
        """Left to probability alone, the rare middle bands would hardly ever be named."""
        return super()._choose(probabilities / np.maximum(self.band_sizes_, 1) ** _RARE_BAND_FAVOUR)
