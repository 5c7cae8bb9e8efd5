"""Writes tests/measures/ruts_on_examples.json: what ruts computes on the example texts.

Run it, with ruts installed, when the examples change. The tests make the same calls of Pocherk.
"""

import json
import sys
from importlib.metadata import version
from pathlib import Path

from ruts import corpus

TESTS = Path(__file__).parent.parent / "tests"
sys.path.insert(0, str(TESTS))

from measures.reference_calls import CALLS, outcome  # noqa: E402

lines = [
    f"{json.dumps(name)}: {json.dumps(outcome(name, corpus), ensure_ascii=False)}" for name in CALLS
]
made_by = f'"made by": "ruts {version("ruts")}"'
text = "{\n" + ",\n".join([made_by, *lines]) + "\n}\n"
(TESTS / "measures/ruts_on_examples.json").write_text(text, "utf-8")
