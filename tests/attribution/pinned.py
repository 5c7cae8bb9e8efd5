"""Seeded cases whose figures depend on the tuned constants.

After a deliberate change, ``python tests/attribution/pinned.py`` rewrites the expected figures.
"""

import json
import sys
import warnings
from functools import cache
from pathlib import Path

import numpy as np

import pocherk
from pocherk.engine.tuning import TUNING

sys.path.insert(0, str(Path(__file__).parents[1]))
from attribution.hands import NAMES, Hand, as_a_play, library, questions

FILE = Path(__file__).with_suffix(".json")
TOLERANCE = 0.01
"""In log odds: far more than another BLAS moves them."""
LIMITS = ("words", "chunks", "passages", "passages_of_a_work", "sampled_tokens")
LIMITS += ("largest_ratio", "most_clarity", "unrivalled", "typing_weight", "lines_weight")
"""Caps that these cases do not reach, and what is read only once: their values are pinned."""
# Each author's works, the words in a work, and the model's options.
CASES = {
    "lopsided": ([8, 3, 2, 1], 500, {}),
    "one book each": ([1, 1], 4500, {}),
    "long works": ([2, 2, 2], 5000, {}),
    "short works": ([30, 30, 3], 45, {"as_typed": True}),
    "one candidate": ([3, 3], 700, {}),
    "scraps": ([3, 3, 3], 35, {}),
    "one playwright": ([3, 3, 3], 700, {}),
    "delta": ([3, 3, 3], 500, {"method": "delta"}),
}


@cache
def _texts(name):
    works, words, _ = CASES[name]
    hands = [Hand(seed, habit=0.2 if words > 1000 else 0.3) for seed in range(len(works) + 1)]
    known, background = library(hands, works, words), None
    asked = {
        f"{name}-{length}": text
        for length in (150, max(3 * words, 400))
        for name, text in questions(hands, 1, length).items()
    }
    if name == "one candidate":  # Only a lone candidate's score is ever below 0.
        background = {key: known.pop(key) for key in list(known) if key.startswith(NAMES[1])}
    if name == "one playwright":
        known |= {name: as_a_play(it) for name, it in known.items() if name.startswith(NAMES[0])}
        asked |= {f"{name}-play": as_a_play(it) for name, it in asked.items()}
    return pocherk.load(known), background, pocherk.load(asked)


def examined(name):
    known, background, asked = _texts(name)
    with warnings.catch_warnings(action="ignore", category=pocherk.PocherkWarning):
        return pocherk.Attributor(**CASES[name][2]).fit(known, background).examine(asked)


def figures(weighed):
    """For each text, the log ratios of the first candidate and of the second."""
    return np.sort(weighed.log_ratios, axis=1)[:, :-3:-1].ravel()


def limits():
    return [getattr(TUNING, it) for it in LIMITS]


if __name__ == "__main__":
    pins = {name: figures(examined(name).weighed).round(3).tolist() for name in CASES}
    lines = (
        f"{json.dumps(key)}: {json.dumps(it)}" for key, it in (pins | {"limits": limits()}).items()
    )
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
