"""The LabelSOM paper's set-up on stock parts: scikit-learn's TF-IDF and MiniSom."""

import re
from functools import cache

import numpy as np
import Stemmer
from minisom import MiniSom
from sklearn.feature_extraction.text import TfidfVectorizer

TERMS = 2160
EPOCHS = 10


def vectors(texts: list[str], language: str) -> np.ndarray:
    stem = None if language == "zh" else cache(Stemmer.Stemmer(language).stemWord)

    def terms(text: str) -> list[str]:
        if stem is None:
            return re.findall(r"(?=([\u3400-\u9fff]{2}))", text)
        return [stem(word) for word in re.findall(r"[^\W\d_]{2,}", text.lower())]

    vectoriser = TfidfVectorizer(analyzer=terms, max_features=TERMS, max_df=0.5, sublinear_tf=True)
    return vectoriser.fit_transform(texts).toarray()


def shelve(data: np.ndarray, side: int, seed: int) -> np.ndarray:
    som = MiniSom(side, side, data.shape[1], sigma=side / 4, random_seed=seed)
    som.random_weights_init(data)
    som.train(data, EPOCHS, random_order=True, use_epochs=True)
    return np.array([np.ravel_multi_index(som.winner(row), (side, side)) for row in data])
