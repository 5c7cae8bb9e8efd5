"""Compiled loops follow their constants, and run whatever has become of Numba's cache."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

SOURCE = """
from pocherk.core.kernel import Kernel

@Kernel
def scale(values, scaled):
    for at in range(len(values)):
        scaled[at] = FACTOR * values[at]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports one unchanged file anew, with a constant from elsewhere, and runs it compiled."""
    from numba import config

    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path / "cache"))
    (file := tmp_path / "scaling.py").write_text(SOURCE)

    def run(factor):
        spec = importlib.util.spec_from_file_location("scaling", file)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "scaling", module)
        module.FACTOR = factor
        spec.loader.exec_module(module)
        module.scale(np.ones(1), scaled=(scaled := np.zeros(1)), steps=sys.maxsize)
        return scaled[0]

    return run


def test_a_changed_constant_is_not_served_from_the_cache(run, tmp_path):
    assert [run(2), run(3), run(2)] == [2, 3, 2]
    assert len(list(tmp_path.rglob("*.nbc"))) == 2


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
def test_a_cache_file_cut_short_does_not_stop_a_run(run, tmp_path, kind):
    run(2)
    (file,) = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(file.read_bytes()[:40])
    assert run(2) == 2


@pytest.mark.parametrize("step", ["os.replace", "os.makedirs"], ids=["full disk", "read-only"])
def test_a_cache_that_cannot_be_written_does_not_stop_a_run(run, tmp_path, monkeypatch, step):
    def refuse(*_, **__):
        raise OSError("refused")

    monkeypatch.setattr(step, refuse)
    assert run(2) == 2
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_command_says_once_that_it_compiles_and_only_when_it_does(tmp_path):
    known = Path(__file__).parents[2] / "examples/known"
    command = [sys.executable, "-m", "pocherk", "delta", known, "--language", "ru"]
    command += ["--variant", "canberra"]  # This loop is compiled for any input.
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    runs = [
        subprocess.run(command, env=environment, capture_output=True, check=True) for _ in range(2)
    ]
    assert [
        run.stderr.decode().count("компиляция кода, нужного для этой задачи") for run in runs
    ] == [1, 0]
    assert runs[0].stdout == runs[1].stdout
