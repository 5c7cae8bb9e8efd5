"""What is known of a text, by column."""

from pocherk.core.corpus import Entry


def test_a_label_is_found_in_any_letter_case_and_author_and_work_are_the_entrys_own():
    entry = Entry("a", None, "Opus", {"Year": "1870", "Author": "stale"}, "a.txt")
    columns = ("YEAR", "Author", "work", "File", "genre")
    assert list(map(entry.label, columns)) == ["1870", None, "Opus", "a.txt", None]
    assert Entry("a", None, "a", {"FILE": "own"}, "a.txt").label("file") == "own"
