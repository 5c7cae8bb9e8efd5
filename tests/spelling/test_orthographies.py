"""One spelling beyond Russian. The sentences are model-written, or by Homer and Li Bai."""

import json
import lzma
import unicodedata
from itertools import product

import pytest

import pocherk
from pocherk.corpus import frequency_table
from pocherk.reading import tokenizing
from pocherk.reading.orthography import orthographies_of


def words(text, **options):
    return " ".join(pocherk.load({"text": text}, **options)["text"])


def test_the_agreed_cases(shared):
    for case in json.loads((shared / "inputs/spellings.json").read_text("utf-8")):
        first, *others = map(words, case["same"])
        assert others == [first] * len(others), case["why"]
        assert len(first.split()) == case.get("count", len(first.split())), case["why"]


# The words, and ways to type them.
SPELLINGS = {
    "l' homme qu' il a vu aujourd'hui n' est pas là": [
        "L’homme qu’il a vu aujourd’hui n’est pas là.",
        "L' homme qu' il a vu aujourd'hui n´est pas là",
    ],
    "j' aime l' été": ["J'aime l'été.", "-J’AIME L’_ÉTÉ_", "J'aime l'«été»"],
    "c' est le chef-d'œuvre de quelqu'un": ["C'est le chef-d’œuvre de quelqu’un"],
    "un' amica dell' uomo che c' era disse trentott' anni": [
        "Un’amica dell'uomo che c’era disse: trentott'anni."
    ],
    "l' home amb el got d' aigua": ["L'home amb el got d’aigua"],
    "ışık yandı ılık su içtik ii bölüm": [
        "Işık yandı, Ilık su içtik. II. Bölüm",
        "IŞIK YANDI, ILIK SU İÇTİK. II. BÖLÜM",
    ],
    "și țara este mică": ["Şi ţara este mică", "Și țara este mică"],
    "ἀλλ' ἐγὼ δ' οὐ παρ' αὐτὸν δι' ἔργων": [
        f"ἀλλ{it} ἐγὼ δ{it} οὐ παρ{it} αὐτὸν δι{it} ἔργων" for it in "’'ʼ\u1fbd\u1fbf\u0313"
    ],
    "σ' αυτό το όνομα": ["σ'αυτό το όνομα", "Σ΄ αυτό το ΄Ονομα"],
    "ἄνδρα μοι ἔννεπε μοῦσα ὃς": ["῎Ανδρα μοι ἔννεπε, μοῦϲα, ὃϲ"],
    "τὸν λόγον ἔχει": ["τὸν ‘λόγον’ ἔχει"],
    "եւ ինչու եկար": ["Եվ ինչո՞ւ եկա՛ր", "և ինչու՞ եկար։"],
    "ד״ר כהן ראה ג׳ירפה בבית-ספר": ["ד\"ר כֹּהֵן רָאָה ג'ירפה בבית־ספר", "ד”ר כהן ראה ג’ירפה בבית-ספר"],
    "הוא קרא ב ספרים": ['הוא קרא ב"ספרים"'],
    "ער איז געווען": ["ער איז געװען"],
    "این یک کتاب است": ["اين يك كتاب است", "این یِک کتـــاب است"],
    "یہ ایک کتاب ہے": ["يہ ايك كتاب ہے"],
    "كان الولد في البيت": ["کان الولد فی البیت", "كَانَ ٱلْوَلَدُ ـــ فِي الْبَيْتِ"],
    "我们 今天 去 图书馆": ["我们 今天 去 图书馆 。", "我们|今天|去|图书馆"],
    "私 は コーヒー を 飲み ます": ["私 は コーヒー を 飲み ます 。"],
    "ฉัน ชอบ กิน ข้าว": ["ฉัน ชอบ กิน ข้าว"],
    "the harbour at noon": [
        f"the har{it}bour at noon" for it in ("¬\n", "¬", "¬ ", "-\n\n", "-\r\n\r\n", "⸗\n")
    ],
}


@pytest.mark.parametrize(("expected", "texts"), SPELLINGS.items())
def test_every_way_to_type_it_gives_the_same_words(expected, texts):
    for text in texts:
        assert words(text) == expected
        assert words(unicodedata.normalize("NFD", text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I met d'Artagnan, the maître d'hôtel, at five o'clock. D'you see?",
        "I saw Yıldırım In Izmir",
        "Он сказал, что c'est la vie, и ушел от нас в свой старый дом у самой реки.",
        "Ik zag d'r moeder en m'n oom",
        "D'ith sé an t-arán agus d'ól sé",
        "Isabel dice que la obra de l'exili es un libro de los más leídos en el país",
        "Iris volvit iuvenis Iulius",
        "على علي أن يذهب إلى البيت",  # Arabic tells ى from ي.
        "سړی په کور کې دی او سړي راځي",  # So does Pashto,
        "مەن ئۇيغۇر تىلىنى ياخشى كۆرىمەن",  # and Uyghur.
        "ער האָט אַ פֿראַגע און זי איז דאָ",  # Yiddish spells with its points.
        "床前明月光 疑是地上霜 举头望明月 低头思故乡",
        "好。 是。 走吧！ 不。",
        "วันนี้อากาศดีมาก ฉันจึงออกไปเดินเล่นที่สวน",
        "But I-\n\nand then he-\n\nNo, wait-\n\n\nnever",
    ],
)
def test_no_rule_touches_what_it_is_not_for(text):
    assert words(text) == words(text, spelling=1)


@pytest.mark.parametrize(
    ("trial", "expected"),
    [("verify-gr-articles", ["greek"]), ("verify-sp-articles", []), ("verify-du-reviews", [])],
)
def test_real_texts_get_the_rules_of_their_language(shared, trial, expected):
    with lzma.open(shared / f"trials/{trial}.jsonl.xz", "rt", encoding="utf-8") as lines:
        texts = {json.loads(line)["text"] for line in lines}
    tokens = pocherk.load({f"text {at}": it for at, it in enumerate(texts)}).running.spelled
    found = orthographies_of(list(map(tokens.row, range(len(tokens)))), tokens.vocabulary)
    assert [[it.name for it in rules] for rules in found] == [expected] * len(texts)


def test_a_text_is_spelled_the_same_whatever_is_read_beside_it(monkeypatch):
    texts = [text for typed in SPELLINGS.values() for text in typed]
    texts += ["I hear the har-", "bour. Ilık Is the word, and l'homme is not"]
    alone = list(map(words, texts))
    monkeypatch.setattr(tokenizing, "_PIECE", 16)
    together = pocherk.load({f"text {at}": text for at, text in enumerate(texts)})
    assert [" ".join(text) for text in together.values()] == alone


def test_a_long_text_is_judged_as_its_sentence_is():
    sentence = "Je ne sais pas où l'homme habite . "  # Ten tokens, in step with any round stride.
    assert words(sentence * 2000) == " ".join([words(sentence)] * 2000)


def test_cut_words_keep_their_places():
    text = pocherk.load({"text": "Puisqu’il n’a pas"})["text"]
    assert text.places.tolist() == [0, 7, 10, 12, 14]


@pytest.mark.parametrize(
    ("own", "plain"),
    [("好，走吧！！谁？（他）。", "好,走吧!!谁?(他)."), ("نعم، متى؟ ١٢", "نعم, متى? 12")],
)
def test_punctuation_has_one_form(own, plain):
    assert words(own, chars=2) == words(plain, chars=2)
    assert words(own, chars=2, fold=False) != words(plain, chars=2, fold=False)


def test_the_extractors_stylo_and_unfolded_texts_have_no_such_rules():
    text = "L'homme n'est pas là"
    assert pocherk.WordsExtractor().extract(text) == ("L'homme", "n'est", "pas", "là")
    assert words(text, fold=False) == "l'homme n'est pas là"
    assert words(text, like_stylo="Other") == "l homme n est pas là"


def test_a_tokenizer_cuts_the_words_and_the_rules_spell_them():
    assert words("Işık yandı", tokenizer=str.split) == "ışık yandı"


def test_word_lists_are_spelled_as_the_texts_are():
    for text, stopwords in product(["این یک کتاب", "اين يك كتاب"], ["این یک", "اين يك"]):
        persian = pocherk.load({"a": text})
        assert set(frequency_table(persian, stopwords=stopwords.split())) == {"کتاب"}
    french = pocherk.load({"a": "J'aime l'été"})
    assert set(frequency_table(french, pronouns="fr", stopwords=["L’"])) == {"aime", "été"}


def test_divided_and_undivided_texts_together_are_warned_of():
    divided = "我们 今天 去 图书馆 看书 ， 他们 明天 也 去 。 " * 5
    texts = {"divided": divided, "whole": divided.replace(" ", "")}
    with pytest.warns(UserWarning, match=r"divided into words \(divided\).*\(whole\)"):
        pocherk.load(texts)
    unfolded = pocherk.load(texts, fold=False)
    assert unfolded["divided"] == unfolded["whole"] and not unfolded.notes


def test_latin_letters_on_request(cli, tmp_path):
    text = "Jam VENIT juvenis, iuuenis"
    assert words(text) == "jam venit juvenis iuuenis"
    for options in ({"latin": True}, {"like_stylo": "Latin.corr"}, {"latin": True, "fold": False}):
        assert words(text, **options) == "iam uenit iuuenis iuuenis"
    latin = pocherk.load({"a": text}, latin=True)
    assert list(frequency_table(latin, words=["juvenis"])) == ["iuuenis"]
    (file := tmp_path / "a.txt").write_text(text)
    assert "uenit" in cli("words", file, "--latin").stdout
    pocherk.index(latin, tmp_path / "latin.pocherk")
    assert pocherk.load([tmp_path / "latin.pocherk", file]).settings.latin
    pocherk.index(pocherk.load(file), tmp_path / "plain.pocherk")
    with pytest.raises(pocherk.PocherkError, match="index them again"):
        pocherk.load(tmp_path / "plain.pocherk", latin=True)
