"""The files are model-written."""

import pytest
from formats.helpers import documents, problem_of, text_of, words_of
from formats.makers import odt, rtf, zipped


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("---\ntitle: Notes\n---\n# One #\n\nTwo\n===\n\n***\nthree", "One Two three"),
        ("---\nA rule, then words.\n\n---\nMore.", "A rule, then words. More."),
        ("un**bro**ken, *it*'s ~~so~~ _now_ 2 * 3 \\*a\\*", "unbroken, it's so now 2 * 3 *a*"),
        ('[the *old* count](a_(b).html "A title").', "the old count."),
        ("[one][a] [two] ![alt](a.png) three\n\n[a]: a.html\n[two]: b.html", "one two three"),
        ("a `b c` d\n\n```py\ne\n```\n\n    f = g(1)\n\nh", "a d h"),
        ("    An indented\n    stanza (of verse).", "An indented stanza (of verse)."),
        ("    So I say, and say again, that a = b.", "So I say, and say again, that a = b."),
        ("> one\n> two\n\n- three\n  1. four\n\n5) five", "one two three four five"),
        ("|a|b|\n|-|-|\n|c|d `e`|", "a b c d"),
        ("one\0 two\n\n|a \\| b|\n|-|", "one two a | b"),
        ("a[^1] b\n\n[^1]: A note\n    on two lines.\n\nc", "a b c"),
        ("a<br>b <!-- no\n\nno --> it&#39;s <https://example.org>", "a b it's"),
    ],
)
def test_markdown(source, words, line_end):
    source = source.replace("\n", line_end)
    assert words_of("a.md", source) == words
    assert documents("a.md", source)[0].text == source


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (r"\'ce\'ed {\b\u1087?\'f0\'e8}\'f8\'b8\'eb\par a\line b\tab c", "Он пришёл a b c"),
        ("Он {\\i у}шёл", "Он ушёл"),
        (r"{\info{\title no}}{\header no}a{\super 1}{\footnote no} 2{\super nd}", "a 2nd"),
        (r"a {\v no}{\deleted\revauth1 no \'ed}b \i\v no\v0 c{\vertalt  d}", "a b c d"),
        (
            r'{\field{\*\fldinst{HYPERLINK "a.html"}}{\fldrslt{\ul one two}}} {\b three}',
            "one two three",
        ),
        (r"a\cell b\cell\row \{c\} \\d", r"a b {c} \d"),
        (r"a {\pict\bin3 }{{}b {\pict " + "0f" * 99 + "}c", "a b c"),
        (r"{\v no {\b no}\par no}a {\deleted no\plain b}", "a b"),
        (
            "\\u1076\\'3f\\u1072\r\n? {\\uc0\\u1085\n1 }{\\uc2\\u1103\\'84\\'91}\\u1084 ?",
            "да н1 ям",
        ),
        (r"{\fonttbl{\f1\fcharset161 G;}{\f2\fcharset1 D;}}{\f1\'e1}\'e1 \f2\'e1", "αб б"),
        (r"{\fonttbl\f1\fcharset128 J;}\f1\'83\\\'83A", "ソア"),
        (r"\u-10179?\u-8704? a", "😀 a"),
    ],
)
def test_rtf(body, words):
    assert words_of("a.rtf", rtf(body).encode("cp1251")) == words


@pytest.mark.parametrize(
    ("header", "codec"),
    [
        (r"\mac\ansicpg10007", "mac_cyrillic"),
        (r"\ansi\ansicpg1251\deff0{\fonttbl{\f0\fcharset0 A;}}", "cp1251"),
        (r"\ansi\ansicpg1252\deff1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}", "cp1251"),
        (r"\ansi\deff1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\f0\plain", "cp1251"),
    ],
)
def test_rtf_from_a_mac_or_in_its_default_font(header, codec):
    written = "".join(rf"\'{byte:x}" for byte in "мороз".encode(codec))
    assert words_of("a.rtf", rf"{{\rtf1{header} {written}}}") == words_of("a.txt", "мороз")


def test_rtf_columns_part_words():
    assert words_of("a.rtf", rtf(r"a\column b\softline c")) == words_of("a.txt", "a b c")


def test_rtf_that_cannot_be_decoded():
    assert "cp1251" in problem_of("a.rtf", rtf(r"\'98 a"))
    assert "cp9999" in problem_of("a.rtf", rtf("a").replace("1251", "9999"))
    assert "not RTF" in problem_of("a.rtf", "plain words")
    assert "not closed" in problem_of("a.rtf", rtf("{a"))


STYLES = (
    "<style:style style:name='H'><style:text-properties text:display='none'/></style:style>"
    "<style:style style:name='S'><style:text-properties style:text-position='super 58%'/>"
    "</style:style>"
)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("un<:span>bro</:span>ken<:s :c='2'/>a<:tab/>b<:line-break/>c\n  d", "unbroken  a\tb\nc d"),
        ("a<:note><:note-citation>1</:note-citation><:p>no</:p></:note>, b", "a, b"),
        ("a<office:annotation><:p>no</:p></office:annotation><:soft-page-break/>b", "ab"),
        ("a<:span :style-name='H'>no</:span><:span :style-name='S'>12</:span> b", "a b"),
        ("2<:span :style-name='S'>nd</:span>", "2nd"),
        ("a</:p><:tracked-changes><:p>no</:p></:tracked-changes><:p>b", "a\n\nb"),
        (
            "a</:p><:table-of-content><:p>no</:p></:table-of-content><:list><:p>b</:p></:list><:p>",
            "a\n\nb",
        ),
    ],
)
def test_odt(body, text):
    for mark in ("<", "</", " "):
        body = body.replace(f"{mark}:", f"{mark}text:")
    assert text_of("a.odt", odt(f"<text:p>{body}</text:p>", STYLES)) == text


def test_encrypted_odt():
    members = {"META-INF/manifest.xml": "<manifest:encryption-data/>", "content.xml": b"\x01\x02"}
    assert "encrypted" in problem_of("a.odt", zipped(members))
