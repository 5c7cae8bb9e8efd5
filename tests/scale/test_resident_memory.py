import sys

import psutil
import pytest

import pocherk
from pocherk.core import memory
from pocherk.reading.recurring import cut_recurring


def resident_bytes(array):
    address = array.ctypes.data
    for mapping in psutil.Process().memory_maps(grouped=False):
        start, stop = (int(it, 16) for it in mapping.addr.split("-"))
        if start <= address < stop:
            return mapping.rss
    raise AssertionError("The array is not mapped.")


@pytest.mark.skipif(sys.platform != "linux", reason="reads the pages of a mapping")
def test_cutting_lines_leaves_no_spooled_tokens_in_memory(examples, monkeypatch):
    monkeypatch.setattr(memory, "MEMORY_BYTES", 1024)
    corpus = pocherk.load(examples / "known")
    spooled = corpus.running.spelled.ids, corpus.running.originals.places
    assert all(it.sum() and resident_bytes(it) for it in spooled)
    cut_recurring(corpus.running, corpus.entries, frozenset({(1, 5, 1)}))
    assert [resident_bytes(it) for it in spooled] == [0, 0]
