"""What a student's function found, as a table."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from .feedback import Note
from .matching import leaves, normal


def results_table(
    results: Sequence[Any], index: Any = None, decimals: int = 2
) -> pd.DataFrame | Note:
    """A row for each result, unless the function that gave them is still blank.

    >>> results_table([..., ...])
    Answer the exercise above first.
    """
    if any(value is ... for value in leaves(normal(results))):
        return Note("Answer the exercise above first.")
    return pd.DataFrame(results, index=index).round(decimals)
