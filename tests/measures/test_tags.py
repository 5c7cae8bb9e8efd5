"""Parts of speech as a unit."""

from collections import Counter

import pytest

import pocherk
from pocherk.corpus import frequency_table, function_words_profile
from pocherk.features import units
from pocherk.features.units import token_tags

SENTENCE = "Иван был в Москве, и вера её быстро росла 5 лет."
TAGS = "PROPN AUX ADP PROPN PUNCT CCONJ NOUN PRON ADV VERB NUM NOUN PUNCT"


def conllu(path, tags):
    rows = zip(["Dogs", "bark", "!"], ["dog", "bark", "!"], tags, strict=True)
    lines = ["\t".join([str(at), *row, *"______"]) for at, row in enumerate(rows, 1)]
    path.write_text("\n".join(lines) + "\n\n")
    return path


def test_every_token_has_a_tag_and_the_words_are_counted():
    corpus = pocherk.load({"a": SENTENCE}, tags=True)
    tags = token_tags(corpus.running, ["a"])
    assert tags.vocabulary.take(tags.row(0)) == TAGS.split()
    assert list(corpus["a"]) == [tag for tag in TAGS.split() if tag not in ("PUNCT", "NUM")]


def test_runs_of_tags_and_lists_of_them():
    corpus = pocherk.load({"a": "Он шёл, она шла."}, tags=True, ngrams=2)
    assert list(corpus["a"]) == ["PRON_VERB", "VERB_PRON", "PRON_VERB"]
    assert list(frequency_table(corpus, words=["verb pron"])) == ["VERB_PRON"]
    with pytest.raises(pocherk.PocherkError, match="Pronouns cannot be left out of tag 2-grams"):
        frequency_table(corpus, pronouns="ru")


def test_own_tags_beside_russian_in_files_and_in_indexes(tmp_path):
    (tmp_path / "b.txt").write_text("Он шёл.", "utf-8")
    files = [conllu(tmp_path / "a.conllu", ["NOUN", "VERB", "PUNCT"]), tmp_path / "b.txt"]
    pocherk.index(pocherk.load(files), words := tmp_path / "words.pocherk")
    pocherk.index(pocherk.load(files, tags=True), tags := tmp_path / "tags.pocherk")
    expected = {"a": ["NOUN", "VERB"], "b": ["PRON", "VERB"]}
    for corpus in (
        pocherk.load(files, tags=True),
        pocherk.load(words, tags=True),
        pocherk.load(tags),
    ):
        assert dict(corpus) == expected and corpus.settings.unit == "tags"


def test_another_language_needs_its_own_tags(tmp_path):
    for source in ({"a": "Dogs bark!"}, conllu(tmp_path / "a.conllu", "___")):
        with pytest.raises(pocherk.PocherkError, match="Tags are found for Russian only"):
            pocherk.load(source, tags=True)


@pytest.mark.parametrize("other", [{"lemmas": True}, {"chars": 3}])
def test_one_unit_at_a_time(other):
    with pytest.raises(pocherk.PocherkError, match="choose one unit"):
        pocherk.load({"a": SENTENCE}, tags=True, **other)


@pytest.mark.parametrize("word", ["её", "ее", "неё", "нее", "нём", "нем"])
def test_a_pronoun_is_one_with_or_without_its_dots(word):
    assert function_words_profile([word])["PRON"] == 1


def test_the_dictionary_mostly_agrees_with_a_treebanks_annotators(shared):
    own = pocherk.load(shared / "inputs/real/ru_gsd-ud-dev.conllu", tags=True)
    (text,) = own.values()
    tokens = own.running.spelled.vocabulary.take(own.running.spelled.row(0))
    found = pocherk.load({"a": "\t".join(tokens)}, tags=True, tokenizer=lambda it: it.split("\t"))
    agreed = Counter(a == b for a, b in zip(text, found["a"], strict=True))
    assert agreed[True] > 0.85 * agreed.total()


@pytest.mark.parametrize("command", ["table", "delta", "cluster", "compare"])
def test_commands_count_tags(cli, examples, command):
    assert cli(command, examples / "known", "--tags").exit_code == 0
    assert cli(command, examples / "known", "--tags", "--ngrams", 2).exit_code == 0


def test_processes_find_the_same_lemmas(known, monkeypatch):
    alone = pocherk.load(known, lemmas=True)
    monkeypatch.setattr(units, "WORTH_PROCESSES", 0)
    monkeypatch.setattr(units, "_FORMS_AT_ONCE", 300)
    shared = pocherk.load(known, lemmas=True)
    assert list(map(list, shared.values())) == list(map(list, alone.values()))
