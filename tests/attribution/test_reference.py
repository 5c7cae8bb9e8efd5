"""Which texts count as one work, and how the works are held out."""

import numpy as np
import pytest

import pocherk
from pocherk.engine.reference import Reference

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


def prose(seed, words=60):
    letters = np.random.default_rng(seed).choice(list("abcdefgh"), (words, 3))
    return " ".join(map("".join, letters))


def reference_of(tmp_path, rows):
    table = tmp_path / "texts.csv"
    table.write_text("\n".join(["author,work,text", *map(",".join, rows)]), "utf-8")
    return Reference.of(pocherk.load(table, keep_recurring=True))


@pytest.mark.parametrize(("repeated", "works"), [("thanks a lot", 4), (prose(9), 2)])
def test_a_repeated_text_joins_its_own_authors_works_unless_it_is_a_stock_phrase(
    tmp_path, repeated, works
):
    threads = [(author, f"{author} {thread}") for author in ("Ann", "Bob") for thread in "xy"]
    rows = [(*it, text) for at, it in enumerate(threads) for text in (prose(at), repeated)]
    assert np.bincount(reference_of(tmp_path, rows).author_of_work).tolist() == [works // 2] * 2


@pytest.mark.parametrize(("authors", "folds"), [(300, 6), (301, 3)])
def test_every_fold_keeps_some_works_of_each_author(tmp_path, authors, folds):
    rows = [(f"A{at // 4}", f"work {at}", prose(at)) for at in range(4 * authors)]
    reference = reference_of(tmp_path, rows)
    assert set(reference.fold_of_bundle) == set(range(folds))
    for fold in range(folds):
        assert len(set(reference.author_of_bundle[reference.fold_of_bundle != fold])) == authors
