"""What is not the author's gives no tokens. The texts are model-written."""

import time

import pytest
from formats.helpers import PASSAGE

import pocherk
from pocherk.present.wording import wording_in


def tokens(text, **options):
    spelled = pocherk.load({"a": text}, **options).running.spelled
    return spelled.vocabulary.take(spelled.row(0))


@pytest.mark.parametrize(
    ("soiled", "clean"),
    [
        ("one<br />two<BR>three<p class=a>four</p>", "one two three four"),
        ("there&#39;s, there&#x27;s, there&apos;s, there&amp;#39;s", "there's, " * 3 + "there's"),
        ("caf&eacute;&nbsp;&quot;R&amp;D&quot; &lt;3 a&amp;b;", 'café "R&D" <3 a&b;'),
        ("\x1b[1;32mone\x1b[0m two", "one two"),
        ("one&lt;br /&gt;two", "one two"),
        ("un<b>bro</b>ken <a href='http://example.org/?a=1&amp;b'>link</a>.", "unbroken link."),
        ("a <!-- no\nno --> b <script>let c</script> <style>p {}</style> d", "a b d"),
        ("<chapter>one</chapter> <lb/> two <input type=text disabled>", "one two"),
        ("[b]one[/b] [url=http://example.org]two[/url] a[i]", "one two a[i]"),
        ("See https://example.org/a_(b)?c=1#d, or (www.example.org).", "See , or ()."),
        ("На http://пример.рф/путь и example.com/page зайди", "На и зайди"),
        (
            "the [old count](https://example.org/c)'s <http://example.org> hat",
            "the old count's hat",
        ),
        ("write to a.b@example.org.", "write to ."),
        ("见https://example.org/a。好", "见。好"),
        ("> one bro-\n> ken\n>\n>> two\n&gt; three", "one broken two three"),
        ("1 a\n2 b\n3\n4 1812 c\n5 d", "a b 1812 c d"),
        ("".join(f"a\nb\n\nc\nd\ne    {5 * n}\n" for n in range(1, 6)), "a b c d e " * 5),
        ("".join(f"{n}. a\n" for n in range(1, 31)), "a " * 30),
        ("ДЕЙСТВИЕ ПЕРВОЕ\nЯвление II.\nКто там?\nACT 2, Scene 1\nЯ.", "Кто там? Я."),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_leftovers_give_no_tokens(soiled, clean, line_end):
    assert tokens(soiled.replace("\n", line_end)) == tokens(clean)


@pytest.mark.parametrize(
    "text",
    [
        "I <3 you, a < b and c > d, x<y and y>z, R&D; AT&T, &c. >:(",
        "он <нрзб> сказал <sic> и <a> <i> <b and c> &unknown;",
        "and/or, 1/2, @you, awww.no, the end.It/that, ¬p",
        "1. one\n2. two\n3. three\n4. four\n5. five",
        "1\na\nb\n2\nc\nd\n3\ne\nf\n4\ng\nh\n5\ni",
        "Явление это странное.\nAct one way or another.\nСцена пуста.",
    ],
)
def test_the_authors_own_signs_stay(text):
    assert pocherk.load({"a": text}).entries[0].omitted == {}


def test_places_point_into_the_untouched_text():
    text = "<p>It&#39;s http://example.org <b>now</b>&#33;</p>"
    loaded = pocherk.load({"before": "a&amp;b", "a": text})["a"]
    assert loaded.original == text
    assert loaded.places.tolist() == [text.index(start) for start in ("It", "now", "&#33;")]


def test_character_ngrams_see_the_clean_text_too():
    corpus = pocherk.load({"soiled": "a<br>b&nbsp;<a href=x>c</a>,", "clean": "a b c,"}, chars=2)
    assert corpus["soiled"] == corpus["clean"]


def test_a_tokenizer_gets_the_clean_text_and_stylo_the_whole():
    assert tokens("a<br>b", tokenizer=str.split) == ["a", "b"]
    assert tokens("a<br>b", like_stylo="Other") == ["a", "br", "b"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "A Project Gutenberg of Australia eBook\nTitle: X\n\nTo contact Project Gutenberg of "
            "Australia go to the site\n\nTitle: X\nAuthor: Y\n",
            "Project Gutenberg Australia\n",
        ),
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\nE-text prepared by\nvolunteers\n\n"
            "Note: Project Gutenberg also has an HTML\nversion.\n",
            "Ende dieses Projekt Gutenberg Etextes X",
        ),
        (
            f"{'-' * 60}\n Изд: Собрание сочинений\n OCR: читатель\n{'-' * 60}",
            "Популярность: 12, Last-modified: Mon, 11 Jun 2007 18:53:14 GMT",
        ),
        (
            "Повесть\nLib.ru/Классика: [Регистрация] [Найти]\nОставить комментарий\nГод: 1830\n"
            "Обновлено: 17/02/2009. 70k. Статистика.\nПовесть: Проза\nСкачать FB2",
            "Оставить комментарий\nГод: 1830\nОбновлено: 17/02/2009. 70k. Статистика.\n"
            "Повесть: Проза\nСвязаться с программистом сайта.",
        ),
        ("", "Оставить комментарий\nГод: 1830\nОбновлено: 17/02/2009. 70k. Статистика.\nПовесть"),
        (
            "Повесть\nМатериал из Викитеки — свободной библиотеки\nПерейти к навигации",
            "Это произведение перешло в общественное достояние в России.\nКатегории: Проза",
        ),
        (
            "A Tale\nExported from Wikisource on 1 May 2020",
            "About this digital edition\nThis e-book comes from the online library Wikisource.",
        ),
        (
            "Текст предоставлен правообладателем http://www.litres.ru/pages/biblio_book/?art=1\n"
            "«Повесть»: Издательство; Москва; 2008 ISBN 978-5-00-000000-0",
            "Конец ознакомительного фрагмента.\nТекст предоставлен ООО «ЛитРес».\nКупите книгу.",
        ),
    ],
)
@pytest.mark.parametrize("times", [1, 400])
def test_libraries_wrappers(before, after, times):
    book = "\n".join([PASSAGE] * times)
    assert tokens(f"{before}\n{book}\n\n{after}") == tokens(book)


def test_a_text_about_libraries_is_whole():
    text = f"Статистика\n{'-' * 60}\nЛитРес и Викитека, OCR, lib.ru.\n{'-' * 10}\n{PASSAGE}"
    assert pocherk.load({"a": text}).entries[0].omitted == {}


def test_check_says_what_was_left_out():
    corpus = pocherk.load({"a": "one http://example.org/x", "b": "> two www.example.org"})
    link, prefix = (it for it in pocherk.check(corpus).findings if it.kind == "left-out")
    assert (link.texts, link.numbers, link.may_mislead) == (("a", "b"), {"words": 7}, False)
    assert link.problem == "Links and addresses (7 words), in 2 texts: a, b."
    assert wording_in("ru").text(prefix.problem).startswith("Знаки > перед строками")


@pytest.mark.parametrize(
    "piece", ["<!--", "<script>", "<a b=c ", "a/", "@a", "&amp;", "\n> ", "a."]
)
def test_repeated_signs_are_read_in_linear_time(piece):
    started = time.process_time()
    assert tokens(f"word > / {piece * 20_000}")[0] == "word"
    assert time.process_time() - started < 10
