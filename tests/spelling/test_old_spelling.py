import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spelling.respelling import respell

from pocherk.reading import old_spelling
from pocherk.reading.morphology import analyzer, word_list
from pocherk.reading.old_spelling import is_old_russian, modernise, repair_characters

MODERN = (
    "Когда он вернулся из города, в доме уже было темно. Старые липы стояли без движения, и "
    "только у самого крыльца горел фонарь. Она рассказала ему, что приезжие люди спрашивали "
    "нового хозяина, но никто не знал, где его искать. Это известие было для него неприятно. "
    "Он сел у окна, долго смотрел на синие тени и думал, как объяснить все это брату. "
)
PAIRS = """Онъ:Он ВЪ:В лѣсу:лесу Ѳедоръ:Федор мѵро:миро міръ:мир всемірный:всемирный изъ-за:из-за
какъ-то:как-то подъѣзда:подъезда новаго:нового НОВАГО:НОВОГО синяго:синего хорошаго:хорошего
чужаго:чужого третьяго:третьего бывшагося:бывшегося новыя:новые русскія:русские большія:большие
послѣднія:последние какія-нибудь:какие-нибудь вьющіяся:вьющиеся мнѣнія:мнения Россія:Россия
оружія:оружия стихія:стихия онѣ:они Однѣхъ:Одних ея:ее нея:нее разсказъ:рассказ разсчетъ:расчет
безпокойнаго:беспокойного неизчислимыя:неисчислимые возходъ:восход черезчуръ:чересчур
съиграть:сыграть съузить:сузить ужь:уж Снетковскаго:Снетковского снетковскія:снетковские
Іюль:Июль Нью-Іоркъ:Нью-Иорк"""


@pytest.mark.parametrize("pair", PAIRS.split())
def test_old_words(pair):
    old, new = pair.split(":")
    assert modernise([old]) == [new]


def test_other_tokens_are_unchanged():
    tokens = "благо Чикаго саго Яго Россия мнения низко низший близко шорох объем выя ъ".split()  # noqa: SIM905
    tokens += ["він", "і", "її", "ХІХ", "i", "mon", "1812", ",", "\n", "", "McCoy"]
    assert modernise(tokens) == tokens
    assert modernise([]) == []


def test_no_word_of_the_dictionary_changes():
    forms = analyzer().dictionary.words
    words = {
        word.replace("ё", "е")
        for start in ("безо", "низк", "изх", "чо", "шо", "благо", "росси", "объ", "одн")
        for word in forms.keys(start)
    }
    words = sorted(words - set(old_spelling.WORDS))
    assert len(words) > 5000
    assert modernise(words) == words
    assert word_list()("еще") and not word_list()("новаго")


@given(st.lists(st.text("аеиіѣъязсгон-АЪІ", max_size=9)))
def test_a_token_does_not_depend_on_its_neighbours(tokens):
    assert modernise(tokens) == [modernise([token])[0] for token in tokens]


@pytest.mark.parametrize(
    ("text", "repaired"),
    [
        ("мнѣн╕е ╤юля", "мнѣніе Іюля"),
        ("Росс³я, м³ръ, слово³ и м².", "Россія, міръ, слово³ и м²."),
        ("мнѣнiе, bien, θ", "мнѣніе, bien, θ"),
        ("лҍсъ Өома", "лѣсъ Ѳома"),
    ],
)
def test_stand_ins(text, repaired):
    assert repair_characters(text) == repaired


@pytest.mark.parametrize(
    "text",
    [
        "Онъ въ лѣсу, объ этомъ мнѣніи, изъ-за подъѣзда",
        "ОНЪ БЫЛЪ ВЪ ЛѢСУ",
        respell(MODERN),
        respell(MODERN).replace("і", "╕") * 300,
        respell(MODERN).replace("ѣ", "е").replace("і", "и"),
        re.sub(r"ъ\b", "", respell(MODERN)),
        re.sub(r"ъ\b", "", respell(MODERN)).replace("ѣ", "е").replace("і", "и") * 100,
        MODERN * 900 + respell(MODERN) * 100,
    ],
    ids=["line", "capitals", "full", "koi8", "hard signs", "letters", "endings", "a tenth"],
)
def test_old_russian_is_recognised(text):
    assert is_old_russian(text)


OTHERS = {
    "empty": "",
    "English": "It was late.",
    "modern": MODERN,
    "a newspaper's name": MODERN + "Так писал «Коммерсантъ».",
    "one quotation": MODERN * 500 + "Онъ былъ въ лѣсу. " + MODERN * 500,
    "Ukrainian": "Він і її сім’я давно жили в місті, і ця історія, як мрія, не мала кінця. ",
    "Ukrainian phrase": "Історія, надія, мрія",
    "Belarusian": "Ён ведаў, што новыя і старыя кнігі, якія былі ў яго, гэта вялікія скарбы. ",
    "Belarusian phrase": "Новыя, старыя, вялікія дамы",
    "Bulgarian": "Той се върна в града и каза, че пътят е дълъг, но ще стигнем като съмне. ",
    "old Bulgarian": "Той бѣше въ града съ братъ си и каза, че хлѣбътъ е скѫпъ, а нѣма какъ. ",
    "old Bulgarian phrase": "Градъ безъ хлѣбъ",
    "Kazakh": "Ол кеше үйіне келіп, кітабын оқыды, бірақ ешкімге тіын бермеді, кіші інісі. ",
    "Crimean Tatar": "О къыз ве чокъ балалар ёкъ эди, амма бу акъшам якъын ерде балыкъ бар. ",
    "Church Slavonic": "Въ нача́лѣ бѣ̀ сло́во, и҆ сло́во бѣ̀ къ бг҃ꙋ, и҆ бг҃ъ бѣ̀ сло́во ѡ҆ нѧ. ",
}


@pytest.mark.parametrize("name", OTHERS)
def test_other_texts_are_not(name):
    assert not is_old_russian(OTHERS[name])
    if len(OTHERS[name]) < 1000:
        assert not is_old_russian(f"{OTHERS[name]} " * 50)


def test_old_files_among_the_novels(shared):
    paths = sorted((shared / "corpora/russian-novels").iterdir())
    assert [path.stem for path in paths if is_old_russian(path.read_text("utf-8"))] == [
        "Durova_Gudishki",  # Modern letters, old endings.
        "NKhvoshchinskaya_Proshaniye",
        "Panaeva_Domashny",
        "Panaeva_Paseka",
        "SKhvoshchinskaya_GorodskieIDerevenskie",
        "Tur_ShalonskiFamily",
        "Vovchok_Chelovek",
    ]


def test_a_respelled_novel_comes_back(shared):
    text = (shared / "corpora/russian-novels/Turgenev_Rudin.txt").read_text("utf-8")
    words = re.findall(r"\w+", text.replace("ё", "е"))
    old = re.findall(r"\w+", respell(text.replace("ё", "е")))
    assert sum(a != b for a, b in zip(words, old, strict=True)) > 0.3 * len(words)
    wrong = Counter((a, b) for a, b in zip(words, modernise(old), strict=True) if a != b)
    assert wrong.total() < 0.001 * len(words), wrong.most_common(10)
