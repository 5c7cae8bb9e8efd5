import io
import re
from dataclasses import replace
from typing import get_args

import pytest

import pocherk
from pocherk.analyses.segmentation.result import Obstacle
from pocherk.present.drawing import write_figure
from pocherk.present.views.segmentation import overview, succession
from pocherk.present.wording import LANGUAGES, wording_in


@pytest.fixture(scope="module")
def result(known, examples):
    return pocherk.segment(known, examples / "questioned/Journey.txt", closed_set=True)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("verdict", "confidence", "shown"),
    [("attributed", 0.874, 0.87), ("attributed", 0.9991, 0.99), ("undecided", 0.61, None)],
)
def test_the_table_and_the_figure_show_one_confidence(result, language, verdict, confidence, shown):
    parts = (replace(it, verdict=verdict, confidence=confidence) for it in result.segments)
    result, file = replace(result, segments=tuple(parts)), io.BytesIO()
    write_figure(result, file, "svg", language=language)
    figure = wording_in(language).number(shown or confidence, 2)
    count = 2 if shown else 0
    assert result.to_text(language).count(f" {figure}\n") == count
    assert file.getvalue().decode().count(f">{figure}<") == count


def test_russian_has_no_english_but_names_and_options(result):
    whole = replace(result, segments=result.segments[:1], boundaries=())
    results = [
        replace(result, caveats=("unnamed", "closed-set")).marked([result.boundaries[0].position]),
        *(replace(whole, shortest=it) for it in (None, 900)),
        *(replace(whole, candidates=(), shortest=it) for it in (None, 900)),
        *(replace(whole, obstacle=it) for it in get_args(Obstacle)),
    ]
    say = wording_in("ru")
    texts = [it.to_text("ru") for it in results]
    texts += map(say.text, [succession(result), *overview(results)])
    latin = set(re.findall("[A-Za-z]+", " ".join(texts)))
    assert latin == {"Journey", "Laconic", "Dreamer", "KNOWN", "background", "closed", "set", "p"}


def test_an_undecided_part_keeps_its_number_and_its_nearest(result):
    first, second = result.segments
    shy = replace(second, author=None, verdict="undecided", reason="weak-match", confidence=None)
    result = replace(result, segments=(first, shy))
    write_figure(result, file := io.BytesIO(), "svg")
    assert "hand 2: undecided (nearest Dreamer)" in result.to_text()
    assert all(it in file.getvalue().decode() for it in (">hand 2<", ">Dreamer?<"))
