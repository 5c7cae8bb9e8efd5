from pathlib import Path

import numpy as np
import pytest
from check.languages import BULGARIAN, ENGLISH, FRENCH, RUSSIAN, UKRAINIAN

import pocherk
from pocherk.core.stream import Stream
from pocherk.features.language import LanguageProfile, stray_texts

EXAMPLES = Path(__file__).parents[2] / "examples"


def words(*texts):
    return pocherk.load({str(at): text for at, text in enumerate(texts)}).units


@pytest.fixture(scope="module")
def known():
    return [text.original for text in pocherk.load(EXAMPLES / "known").values()]


def test_a_profile_tells_neighbouring_languages(known):
    profile = LanguageProfile.of(words(*known))
    assert profile.foreign(words(UKRAINIAN, BULGARIAN, FRENCH, RUSSIAN + FRENCH * 3)).all()
    assert not profile.foreign(words(RUSSIAN, RUSSIAN * 2 + FRENCH, RUSSIAN * 4 + UKRAINIAN)).any()
    assert not profile.foreign(pocherk.load(EXAMPLES / "questioned").units).any()


def test_a_missing_letter_tells_bulgarian_whose_short_words_are_all_russian(known):
    official = "Правилата на съвета за работа с документите и решенията по закона важат от днес. "
    assert LanguageProfile.of(words(*known)).foreign(words(official * 20)).all()


def test_french_against_english():
    profile = LanguageProfile.of(words(ENGLISH))
    assert profile.foreign(words(FRENCH, ENGLISH, ENGLISH * 3 + FRENCH)).tolist() == [1, 0, 0]


def test_a_stray_known_text_does_not_make_its_language_known(known):
    profile = LanguageProfile.of(words(UKRAINIAN * 9, *known))
    assert profile.foreign(words(UKRAINIAN, RUSSIAN)).tolist() == [True, False]


def test_strays_do_not_vouch_for_each_other(known):
    texts = words(UKRAINIAN * 50, UKRAINIAN, FRENCH, *known[:5])
    assert stray_texts(texts).tolist() == [True] * 3 + [False] * 5


def test_rows_without_words_are_not_foreign():
    odd = Stream.of([[], ["1", ","], [""]])
    assert not LanguageProfile.of(words(RUSSIAN)).foreign(odd).any()
    assert not stray_texts(odd).any()
    assert not stray_texts(Stream.of([[], []])).any()


def test_genre_and_quoted_french_are_not_another_language(shared):
    novels = shared / "corpora/russian-novels"
    profile = LanguageProfile.of(pocherk.load(sorted(novels.glob("Pushkin*"))).units)
    others = [novels / "Tolstoi_VoynaIMir1.txt", *(shared / "inputs/real").glob("*.conllu")]
    passages = pocherk.samples(pocherk.load(others), 1000)
    french = np.array([np.mean([word < "а" for word in text]) for text in passages.values()])
    foreign = profile.foreign(passages.units)
    assert np.count_nonzero((french > 0.1) & (french < 0.4)) > 3
    assert not foreign[french < 0.4].any() and foreign[french > 0.6].all()


def test_short_texts_of_one_language_are_not_foreign_to_each_other(shared):
    files = [shared / f"corpora/russian-novels/{it}.txt" for it in ("Gogol_Viy", "Chekhov_Dama")]
    first, second = pocherk.load(files).values()
    pairs = [Stream.of([first[at : at + 200], second[at : at + 200]]) for at in range(0, 4800, 100)]
    assert not any(stray_texts(pair).any() for pair in pairs)


def test_a_few_short_texts_still_show_a_stray(known):
    texts = words(known[0][:2000], known[5][:2000], known[9][:2000], UKRAINIAN)
    assert stray_texts(texts).tolist() == [False, False, False, True]
