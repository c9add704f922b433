"""The data sets that ship with the course. Each keeps its own credit and licence."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ..support.arguments import check_choice
from ..support.markup import Report


class Entry(NamedTuple):
    about: str
    credit: str
    licence: str
    changes: str


QUINLAN = "After J. R. Quinlan (1986, 1993)"
ENTRIES = {
    "census": Entry(
        "Adults in the 1994 US Current Population Survey, and whether their income "
        "was high: over $50,000. That line is arbitrary, and sex and race are as the "
        "survey recorded them. education_level is a code from 1 to 16, in which 9 is "
        "high school and 13 is a bachelor's degree",
        "B. Becker, R. Kohavi (1996); doi:10.24432/C5XW20",
        "CC BY 4.0",
        "A random sample of Adult's training file; three columns dropped; short "
        "names; ? became empty",
    ),
    "concrete": Entry(
        "Concrete mixes and their strength in MPa, a number",
        "I-C. Yeh (1998); doi:10.24432/C5PK67",
        "CC BY 4.0",
        "Short names; six digits",
    ),
    "contact_lenses": Entry(
        "Which lenses suit a patient", "J. Cendrowska (1987)", "Textbook table", "None"
    ),
    "german_credit": Entry(
        "Loans, good or bad. Bad loans were oversampled: 30% here, about 5% at the "
        "bank. The value labels are unreliable, so do not interpret them (both after "
        "Grömping 2019)",
        "H. Hofmann (1994); doi:10.24432/C5NC77",
        "CC BY 4.0",
        "Codes replaced by labels",
    ),
    "house_votes": Entry(
        "Sixteen votes in the 1984 US House of Representatives, and each member's "
        "party",
        "Congressional Quarterly Almanac (1984), J. Schlimmer; doi:10.24432/C5C01P",
        "CC BY 4.0",
        "? became empty",
    ),
    "mushroom": Entry(
        "Hypothetical mushrooms from a field guide, edible or poisonous. Never pick "
        "mushrooms by it",
        "J. Schlimmer (1987), from the Audubon Society Field Guide; "
        "doi:10.24432/C5959T",
        "CC BY 4.0",
        "Values spelled out",
    ),
    "penguins": Entry(
        "Antarctic penguins of three species",
        "K. Gorman, Palmer Station LTER; Horst, Hill and Gorman (2020)",
        "CC0",
        "Target moved last",
    ),
    "poor_wine": Entry(
        "Laboratory tests of white wines, of which tasters found 4.4% poor",
        "Cortez, Cerdeira, Almeida, Matos, Reis (2009); doi:10.24432/C56S3T",
        "CC BY 4.0",
        "White wines only; quality ≤ 4 is poor; duplicate rows removed",
    ),
    "weather": Entry(
        "Fourteen days, and whether to play", QUINLAN, "Textbook table", "None"
    ),
    "weather_numeric": Entry(
        "The same days, with two numeric attributes", QUINLAN, "Textbook table", "None"
    ),
    "wine": Entry(
        "Chemical analyses of wines from three cultivars",
        "S. Aeberhard, M. Forina (1992); doi:10.24432/C5PC7J",
        "CC BY 4.0",
        "Names added",
    ),
}


def load(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """A bundled data set: its attributes X and its target y.

    `catalog()` lists the names.

    >>> X, y = load("penguins")
    >>> X.shape, y.name
    ((344, 7), 'species')
    """
    check_choice("The data set's name", name, ENTRIES)
    path = Path(__file__).with_name(f"{name}.csv")
    # The weather tables' `windy` holds the words true and false, which stay words.
    frame = pd.read_csv(
        path, keep_default_na=False, na_values=[""], dtype={"windy": str}
    )
    return frame.iloc[:, :-1].copy(), frame.iloc[:, -1].copy()


def catalog() -> pd.DataFrame:
    """A row for each bundled data set.

    It gives the size, the target, the credit, the licence and our changes.
    """
    rows = {}
    for name, entry in ENTRIES.items():
        X, y = load(name)
        rows[name] = {
            "rows": len(X),
            "attributes": X.shape[1],
            "target": y.name,
            **entry._asdict(),
        }
    return Report(pd.DataFrame.from_dict(rows, orient="index"))
