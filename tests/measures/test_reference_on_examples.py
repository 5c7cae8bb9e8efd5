"""Against the values that ruts computed on the examples (benchmarks/reference_values.py)."""

import json
from pathlib import Path

import pytest
from measures.reference_calls import CALLS, outcome

from pocherk import corpus

EXPECTED = json.loads(Path(__file__).with_name("ruts_on_examples.json").read_text("utf-8"))


@pytest.mark.parametrize("name", CALLS)
def test_measure_agrees_with_ruts(name):
    wanted = [it if isinstance(it, str) else pytest.approx(it, abs=1e-9) for it in EXPECTED[name]]
    assert outcome(name, corpus) == wanted
