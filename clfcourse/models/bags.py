"""Texts, or tables of counts, as bags of words."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
import pandas as pd

from ..schema import Attribute, Schema, as_frame
from ..support.arguments import listed, require
from ..support.arrays import Data, Floats, Ints
from ..support.columns import as_column, is_sparse

SplitWords = Callable[[str], Iterable[str]]

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Japanese and Chinese characters
WORD = re.compile(f"[^\\W{UNSPACED}]+|[{UNSPACED}]")


def words(text: str) -> list[str]:
    """A text's runs of letters and digits, in lower case.

    Chinese has no spaces, so each of its characters counts as a word.

    >>> words("Win £100, NOW! 中奖")
    ['win', '100', 'now', '中', '奖']
    """
    return WORD.findall(text.lower())


@dataclass(frozen=True, eq=False)
class Bags:
    """How often each word is in each text. A table of that would be mostly zeros.

    So three arrays list only what does occur: `word` is in `text`, `count` times.
    """

    n_texts: int
    text: Ints
    word: Ints
    count: Floats

    def __len__(self) -> int:
        return self.n_texts


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words of the training data, by which all later data is read."""

    words: pd.Index
    split_words: SplitWords
    schema: Schema | None = None  # the columns, if the data was a table of counts

    @classmethod
    def learned_from(cls, X: Data, split_words: SplitWords) -> tuple[Self, Bags]:
        """The vocabulary of the training data, and that data's bags."""
        if holds_texts(X):
            n_texts, text, occurrences = split_each(X, split_words)
            word, distinct = pd.factorize(occurrences, sort=True)
            bags = Bags(n_texts, text, word, np.ones(len(word)))
            return cls(pd.Index(distinct, dtype=object), split_words), bags
        if is_sparse(X):
            columns = tuple(Attribute(f"x{j}") for j in range(X.shape[1]))
            schema = Schema(columns, named=False)
        else:
            schema = Schema.of(X)
        others = [schema.names[j] for j in np.flatnonzero(~schema.numeric)]
        require(
            not others,
            f"X must be texts alone, or counts alone, but {listed(others, 3)} does not "
            "hold numbers. Pass the column of texts, as in X[name].",
        )
        vocabulary = cls(pd.Index(schema.names), split_words, schema)
        return vocabulary, vocabulary.bags(X)

    def bags(self, X: Data) -> Bags:
        """X as bags of these words. Any other word is left out."""
        kind = "texts" if self.schema is None else "a table of counts"
        require(
            holds_texts(X) == (self.schema is None),
            f"The model was fitted to {kind}, so X must be {kind} too.",
        )
        if self.schema is not None:
            return bags_of_counts(X, self.schema)
        n_texts, text, occurrences = split_each(X, self.split_words)
        word = self.words.get_indexer(pd.Index(occurrences, dtype=object))
        is_known = word >= 0
        return Bags(n_texts, text[is_known], word[is_known], np.ones(is_known.sum()))


def holds_texts(X: Data) -> bool:
    """Whether X is one column, and not of numbers."""
    require(not isinstance(X, str), "X must be a list of texts: put this one in [ ].")
    if is_sparse(X):
        return False
    if isinstance(X, dict):
        X = as_frame(X)
    values = np.asarray(X, dtype=None if hasattr(X, "shape") else object)
    require(
        not any(isinstance(value, list) for value in values.flat[:1]),
        "Pass whole texts, and not lists of words. split_words= says how to split one.",
    )
    is_column = values.ndim == 1 or values.shape[1:] == (1,)
    known = values[pd.notna(values)]
    return is_column and (len(known) == 0 or any(isinstance(v, str) for v in known))


def split_each(X: Data, split_words: SplitWords) -> tuple[int, Ints, Any]:
    """The number of texts; and for each occurrence of a word, its text and the word."""
    texts = as_column(as_frame(X) if isinstance(X, dict) else X, "X")
    lists = []
    for text in texts.astype(object).fillna("").tolist():  # a missing text has no words
        own_words = split_words(str(text))
        require(
            not isinstance(own_words, str),
            "split_words must return a list of words, and not one text.",
        )
        lists.append(list(own_words))
    lengths = [len(own_words) for own_words in lists]
    occurrences = np.fromiter(chain.from_iterable(lists), dtype=object)
    return len(lists), np.repeat(np.arange(len(lists)), lengths), occurrences


def bags_of_counts(X: Data, schema: Schema) -> Bags:
    if is_sparse(X):
        require(
            X.shape[1] == len(schema.names),
            f"X has {X.shape[1]} columns, "
            f"but the training data had {len(schema.names)}.",
        )
        cells = X.tocoo()
        occurs = cells.data != 0
        text, word = cells.row[occurs], cells.col[occurs]
        bags = Bags(X.shape[0], text, word.astype(np.intp), cells.data[occurs] * 1.0)
    else:
        counts = np.nan_to_num(schema.encode(X))
        text, word = counts.nonzero()
        bags = Bags(len(counts), text, word, counts[text, word])
    require(
        np.isfinite(bags.count).all() and bags.count.min(initial=0) >= 0,
        "X holds counts, so none may be negative or infinite.",
    )
    return bags
