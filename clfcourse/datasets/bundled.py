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
    "bank_marketing": Entry(
        "Telephone calls by a bank, in order of time, and whether the customer "
        "subscribed to a deposit. call_seconds is known only after the call, so leave "
        "it out of a model that chooses whom to call",
        "S. Moro, P. Rita, P. Cortez (2014); doi:10.24432/C5K306",
        "CC BY 4.0",
        "A random sample of the full file; year worked out from its order; two "
        "columns dropped; plainer names",
    ),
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
    "digits": Entry(
        "Handwritten digits from 0 to 9, as images of 8 × 8 pixels. A pixel holds its "
        "amount of ink, from 0 to 16",
        "E. Alpaydin, C. Kaynak (1998), Optical Recognition of Handwritten Digits; "
        "doi:10.24432/C50P49",
        "CC BY 4.0",
        "Only the test part, as scikit-learn ships it; columns named by row and column",
    ),
    "german_credit": Entry(
        "Loans of a German bank from 1973 to 1975, good or bad. Bad loans were "
        "oversampled: 30% here, about 5% at the bank. Amounts are in DM. "
        "installment_commitment, residence_since and existing_credits are codes of "
        "bands",
        "South German Credit: U. Grömping (2019), correcting H. Hofmann (1994); "
        "doi:10.24432/C5QG88",
        "CC BY 4.0",
        "Codes replaced by short labels; the row order and column names of Hofmann's "
        "file; num_dependents is 1 for 0 to 2 people, and 2 for more",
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
    "sms": Entry(
        "Real text messages, spam or not (ham). Some are crude, and some are repeated",
        "T. Almeida, J. M. Gómez Hidalgo (2011); doi:10.24432/C5CC84",
        "CC BY 4.0",
        "Runs of seven digits or more became zeros; e-mail addresses replaced; HTML "
        "entities and stray control characters mended",
    ),
    "voices": Entry(
        "Recordings of voices, and whether the speaker has Parkinson's disease. Each "
        "speaker has several. So person is not an attribute: take it out of X, and "
        "pass it to cross_validate as groups",
        "M. Little (2007); doi:10.24432/C59C74",
        "CC BY 4.0",
        "person taken from the recording's name; plainer names",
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
