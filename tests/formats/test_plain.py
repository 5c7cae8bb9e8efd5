import pytest
from formats.helpers import PASSAGE, documents, problem_of, text_of, words_of
from formats.makers import fb2, html, pdf

RUSSIAN = PASSAGE.translate(str.maketrans("«»—", '""-'))
ENGLISH = "It wasn’t the keeper’s fault that the horses were gone—he had told them so. " * 20
FRENCH = "Près de la forêt, un garçon rêvait d'être élève à l'école du village voisin. " * 5


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((RUSSIAN, name) for name in ("cp1251", "koi8-r", "cp866", "mac-cyrillic", "iso-8859-5")),
        *((PASSAGE, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        (ENGLISH, "cp1252"),
        (FRENCH, "cp1252"),
        ("An English preface.\n" * 20_000 + PASSAGE, "utf-8"),
    ],
    ids=lambda value: value[:12],
)
def test_common_encodings(text, encoding):
    assert text_of("a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize("text", [PASSAGE, ENGLISH, FRENCH], ids=["ru", "en", "fr"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data, at: data[:at] + b"\xff" + data[at + 1 :],
        lambda data, at: data[:at] + data[at + 1 :],
        lambda data, at: data[: at + 1],
        lambda data, at: data[:at] + bytes(4096),
    ],
    ids=["wrong byte", "lost byte", "cut in a letter", "unfinished download"],
)
def test_damaged_utf8_is_an_error_and_not_another_encoding(text, damage):
    data = text.encode()
    at = next(at for at in range(len(data) // 2, len(data)) if data[at] >= 0xC0)
    assert "damaged" in problem_of("a.txt", damage(data, at))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(r"{\rtf1\ansi Hello}", "RTF"), (html("Hello"), "HTML"), (fb2("<p>Hello</p>"), "XML")],
)
def test_markup_named_txt_is_not_counted_as_words(content, cause):
    assert cause in problem_of("a.txt", content)


def test_binary_file_named_txt():
    assert "binary" in problem_of("a.txt", pdf([["Hello"]]))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("header", "licence"),
    [
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK A\nLONG TITLE ***",
            "*** END OF THE PROJECT GUTENBERG EBOOK A LONG TITLE ***",
        ),
        (
            "***START OF THIS PROJECT GUTENBERG EBOOK X***\n\nProduced by some\nvolunteers\n",
            "End of Project Gutenberg's X\n\n*** END OF THIS PROJECT GUTENBERG EBOOK X ***",
        ),
        (
            "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*",
            "End of the Project Gutenberg Etext",
        ),
    ],
)
def test_gutenberg_wrapper_stays_in_the_text_but_is_not_counted(header, licence, line_end):
    text = f"The Project Gutenberg eBook\n\n{header}\nThe book itself.\n\n{licence}\nDonate."
    text = text.replace("\n", line_end)
    assert words_of("a.txt", text) == "The book itself."
    assert documents("a.txt", text)[0].text == text


def test_a_text_about_gutenberg_is_whole():
    text = "Gutenberg printed a Bible. Project Gutenberg is named after him."
    assert text_of("a.txt", text) == text
