"""The classifiers' baseline. Workers can load a class only from a module, and not from the running script."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC

from mapsite.classifiers.base import Classifier, SetClassifier
from mapsite.classifiers.terms import is_chinese


class StockSvm(Classifier):
    """TF-IDF with a linear SVM, as scikit-learn ships them."""

    def _fit(self, X, targets, **options):
        by_character = (
            {"analyzer": "char", "ngram_range": (1, 2)} if is_chinese(X) else {"ngram_range": (1, 2)}
        )
        self.vectors_ = TfidfVectorizer(sublinear_tf=True, min_df=2, **by_character)
        machine = OneVsRestClassifier(LinearSVC(random_state=0, **options))
        self.machine_ = machine.fit(self.vectors_.fit_transform(X), targets)
        return self

    def fit(self, X, y):
        return self._fit(X, self._encode(y)[:, None] == np.arange(len(self.classes_)))

    def _support(self, texts):
        return np.exp(self.machine_.decision_function(self.vectors_.transform(texts)))


class StockSetSvm(StockSvm, SetClassifier):
    def fit(self, X, y):
        return self._fit(X, self._encode_sets(y))

    def _choose_set(self, support):
        """Those on the right side of their boundary, or else the nearest."""
        return np.argsort(-support)[: max(1, np.count_nonzero(support > 1))]
