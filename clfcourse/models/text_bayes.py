"""Multinomial naive Bayes: a text is a bag of words, each drawn from its class."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, softmax, strongest_first, table_of
from ..schema import Schema
from ..support.arguments import require
from ..support.arrays import Data, Floats, count_pairs, shares
from ..support.columns import check_lengths, check_order
from ..support.labels import encode_labels
from ..support.parameters import function, real
from .bags import Bags, SplitWords, Vocabulary, words
from .bayes import log, or_prior, smoothed


@dataclass(kw_only=True, eq=False, repr=False)
class MultinomialNaiveBayes(ProbabilisticClassifier):
    """The prior, times P(word | class) for every occurrence of every word.

    X is a list or a column of texts, or a dense or sparse table of counts with a column
    for each word. `split_words` turns one text into its words. `strength` is added to
    each word's count in each class. A word that no training text had is skipped.

    >>> model = MultinomialNaiveBayes().fit(["Win cash!", "See you"], ["spam", "ham"])
    >>> model.predict_proba(["cash, cash and more"]).round(2).tolist()
    [[0.2, 0.8]]
    """

    strength: float = real(1.0)
    split_words: SplitWords = function(words)

    _reads_tables = False

    def fit(self, X: Data, y: Data) -> Self:
        """Learn from the texts or counts X, and their classes y."""
        classes, codes = encode_labels(y)
        self._check_can_learn(len(codes), len(classes))
        vocabulary, bags = Vocabulary.learned_from(X, self.split_words)
        check_lengths(X=bags, y=codes)
        check_order(X=X, y=y)
        require(bags.count.any(), "X has no words at all.")

        shape = (len(classes), len(vocabulary.words))
        counts = count_pairs(codes[bags.text], bags.word, shape, bags.count)
        self._likelihoods = smoothed(counts, "laplace", self.strength)
        self._prior = shares(np.bincount(codes).astype(float))
        self._vocabulary = vocabulary
        self.classes_ = classes
        self.prior_ = pd.Series(self._prior, classes, name="prior")
        self._fitted = True
        return self

    @property
    def table_(self) -> pd.DataFrame:
        """P(word | class): a row for each word, and a column for each class."""
        self._require_fitted()
        return pd.DataFrame(self._likelihoods.T, self._vocabulary.words, self.classes_)

    def _log_products(self, bags: Bags) -> Floats:
        """The logarithm of each class's product: texts × classes."""
        log_products = np.tile(log(self._prior), (len(bags), 1))
        for k, log_likelihoods in enumerate(self._log_likelihoods()):
            terms = bags.count * log_likelihoods[bags.word]
            log_products[:, k] += np.bincount(bags.text, terms, minlength=len(bags))
        return log_products

    def _log_likelihoods(self) -> Floats:
        """Classes × words. A word that is impossible in every class is skipped."""
        return np.where(self._likelihoods.any(axis=0), log(self._likelihoods), 0)

    def _schema(self) -> Schema:
        self._require_fitted()
        if self._vocabulary.schema is None:
            raise AttributeError("A model of texts has no columns.")
        return self._vocabulary.schema

    def _encode(self, X: Data) -> Bags:
        self._require_fitted()
        return self._vocabulary.bags(X)

    def _scores(self, bags: Bags) -> Floats:
        return softmax(or_prior(self._log_products(bags), self._prior))

    def _explain(self, bag: Bags) -> tuple[str, pd.DataFrame]:
        log_likelihoods = self._log_likelihoods()
        terms = []
        for word, count in pd.Series(bag.count).groupby(bag.word).sum().items():
            name = f"{self._vocabulary.words[word]} × {count:g}"
            terms.append((name, count * log_likelihoods[:, word]))
        rows = [("prior", log(self._prior)), *strongest_first(terms)]
        rows.append(("sum", self._log_products(bag)[0]))
        rows.append(("posterior", self._scores(bag)[0]))
        summary = (
            "Each word adds its count times ln P(word | class) to the logarithm of the "
            "prior, and the highest sum wins. Unseen words are skipped."
        )
        return summary, table_of(rows, self.classes_)
