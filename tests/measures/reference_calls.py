"""Calls of every measure of the specification, which ruts and Pocherk must answer alike."""

import re
from itertools import chain
from pathlib import Path

TEXTS = {
    file.stem: re.findall(r"[^\W\d_]+", file.read_text("utf-8").lower())
    for file in sorted((Path(__file__).parents[2] / "examples").glob("*/*.txt"))
}
RIVERS, WINTERS, MARKETS = (
    {name: words for name, words in TEXTS.items() if name.endswith(title)}
    for title in ("River", "Winter", "Market")
)
SOME = RIVERS | {"Journey": TEXTS["Journey"]}
PAIR = dict(list(RIVERS.items())[:2])
GOSSIP, LACONIC = (
    [words for name, words in TEXTS.items() if name.startswith(author)]
    for author in ("Gossip", "Laconic")
)
A, B = list(chain(*GOSSIP)), TEXTS["Journey"]

CALLS = {
    "frequency_table": lambda m: m.frequency_table(SOME, 30),
    "frequency_table, culled": lambda m: m.frequency_table(SOME, None, 1.0),
    "z_scores": lambda m: m.z_scores(m.frequency_table(SOME, 15)),
    "zeta": lambda m: _as_specified(m.zeta(GOSSIP, LACONIC, 300))[:40],
    "zeta, avoided": lambda m: _as_specified(m.zeta(GOSSIP, LACONIC, 300))[-40:],
    "zeta, one text a side": lambda m: m.zeta(A, B, top_n=20),
    "zeta, length": lambda m: len(m.zeta(A, B)),
    "kilgarriff_chi2": lambda m: m.kilgarriff_chi2(A, B),
    "kilgarriff_chi2, 20 words": lambda m: m.kilgarriff_chi2(A, B, 20),
    "mendenhall_curve": lambda m: m.mendenhall_curve(A),
    "mendenhall_distance": lambda m: m.mendenhall_distance(A, B),
    "function_words_profile": lambda m: m.function_words_profile(A),
    "function_words_profile, another text": lambda m: m.function_words_profile(B),
}
for variant in ("burrows", "quadratic", "eder", "cosine"):
    CALLS |= {
        f"delta, {variant}": lambda m, v=variant: m.delta(SOME, variant=v),
        f"delta, {variant}, culled": lambda m, v=variant: m.delta(SOME, None, v, 0.6),
        f"delta_profiles, {variant}": lambda m, v=variant: m.delta_profiles(RIVERS, WINTERS, 60, v),
        f"delta_profiles, {variant}, other statistics": lambda m, v=variant: m.delta_profiles(
            PAIR, WINTERS, 60, v, 0.5, RIVERS | MARKETS
        ),
    }


def _as_specified(scores):
    """In ruts, 7/12 - 2/12 and 5/12 differ in the last bit, and so do not tie."""
    return sorted(scores, key=lambda it: (-round(it.zeta, 9), -round(it.log_zeta, 9), it.word))


def outcome(name, measures):
    """The answer of a module of measures as one flat list, of labels and numbers in their order."""
    result = CALLS[name](measures)
    if hasattr(result, "columns"):
        result = [result.index, result.columns, *result.to_numpy().tolist()]
    elif isinstance(result, dict):
        result = result.items()
    elif not isinstance(result, list):
        result = [[result]]
    return [round(it, 12) if isinstance(it, float) else it for it in chain(*result)]
