"""The catalogues against each other, and against the code that fills their phrases."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

import pocherk
from pocherk.present.wording import LANGUAGES, _flattened, wording_in

SOURCE = Path(pocherk.__file__).parent


@pytest.fixture(params=LANGUAGES)
def say(request):
    return wording_in(request.param)


def phrases(say):
    return {key: text for key, text in say.phrases.items() if not key.startswith("nouns.")}


def fields(phrase):
    """Each field's value, less any attribute or index, and its style."""
    parts = Formatter().parse(phrase)
    return [(re.split(r"[.\[]", name)[0], style) for _, name, style, _ in parts if name is not None]


def names(phrase):
    return {name for name, _ in fields(phrase)}


def test_every_language_has_the_english_phrases_and_needs_no_other_values(say):
    english, own = phrases(wording_in("en")), phrases(say)
    assert own.keys() == english.keys()
    assert [key for key in own if names(own[key]) - names(english[key])] == []


def test_no_phrase_is_given_twice(say):
    files = (SOURCE / "present/catalogues").glob(f"{say.language}.*")
    keys = Counter(
        key for it in files for key, _ in _flattened(tomllib.loads(it.read_text("utf-8")))
    )
    assert keys and [key for key, times in keys.items() if times > 1] == []


def test_every_style_is_known_and_every_noun_has_all_its_forms(say):
    styles = {style.lstrip("-") for it in phrases(say).values() for _, style in fields(it)}
    nouns = {it for it in styles if it not in say._styles and not it.isdecimal()}
    assert [it for it in nouns if f"nouns.{it}" not in say.phrases] == []
    forms = len({say._locale.plural_form(count) for count in range(200)})
    assert [it for it in nouns if len(say.phrases[f"nouns.{it}"]) != forms] == []


def test_every_key_in_the_code_has_a_phrase_and_fills_it(say):
    calls = [
        (node.args[0].value, {keyword.arg for keyword in node.keywords})
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("Message", "say")
        and isinstance(node.args[0], ast.Constant)
        and " " not in node.args[0].value
    ]
    assert len(calls) > 100
    assert [key for key, _ in calls if key not in say.phrases] == []
    spelled_out = [(key, given) for key, given in calls if None not in given]
    assert [key for key, given in spelled_out if names(say.phrases[key]) - given] == []


def test_every_key_in_the_pages_templates_has_a_phrase(say):
    pages = " ".join(it.read_text("utf-8") for it in SOURCE.rglob("*.html"))
    keys = re.findall(r'(?:say\(| else )"([\w-]+(?:\.[\w-]+)+)"', pages)
    assert keys and [key for key in keys if key not in say.phrases] == []


def test_russian_plurals_and_numbers():
    say = wording_in("ru")
    shown = [say.show(count, "word") for count in (0, 1, 2, 5, 11, 14, 21, 111, 1022)]
    assert ", ".join(shown).replace("\u00a0", " ") == (
        "0 слов, 1 слово, 2 слова, 5 слов, 11 слов, 14 слов, 21 слово, 111 слов, 1 022 слова"
    )
    shown = [say.show(it, "probability") for it in (0.9999, 0.5, 0)]
    assert shown == ["более 0,99", "0,50", "менее 0,01"]
    assert say.show(0.9999, "%") == "99,9%"
