"""No tuned constant changes unnoticed. ``pinned.py`` says how to accept a change."""

import json
import sys
from dataclasses import replace

import numpy as np
import pytest
from attribution.pinned import CASES, FILE, LIMITS, TOLERANCE, examined, figures, limits

from pocherk.engine.tuning import PRIOR, TUNING

PINS = json.loads(FILE.read_text())


@pytest.fixture(scope="module")
def examinations():
    return {name: examined(name) for name in CASES}


def has_moved(name, weighed):
    return np.abs(figures(weighed) - PINS[name]).max() > TOLERANCE


def by_a_third(constants, field):
    value = getattr(constants, field)
    for changed in (value * 2 / 3, value * 4 / 3):
        is_count = type(constants).__annotations__[field] is int
        yield constants._replace(**{field: round(changed) if is_count else changed})


@pytest.mark.parametrize("name", CASES)
def test_the_figures_are_those_pinned(examinations, name):
    assert figures(examinations[name].weighed) == pytest.approx(PINS[name], abs=TOLERANCE)


def test_the_limits_are_those_pinned():
    assert json.loads(json.dumps(limits())) == PINS["limits"]


@pytest.mark.parametrize("field", PRIOR._fields)
def test_each_constant_of_the_prior_moves_a_pinned_figure(examinations, field):
    assert any(
        has_moved(name, replace(it.model.calibration(), prior=prior).weigh(it.marks))
        for name, it in examinations.items()
        if not it.model.is_typed
        for prior in by_a_third(PRIOR, field)
    )


@pytest.mark.parametrize("field", [it for it in TUNING._fields if it not in LIMITS])
def test_each_constant_chosen_by_hand_moves_a_pinned_figure(monkeypatch, field):
    engine = [it for name, it in sys.modules.items() if name.startswith("pocherk.engine.")]

    def moves(name, tuning):
        for module in engine:
            monkeypatch.setattr(module, "TUNING", tuning, raising=False)
        return has_moved(name, examined(name).weighed)

    assert any(moves(name, it) for name in CASES for it in by_a_third(TUNING, field))
