import pytest
from formats.helpers import PASSAGE, problem_of, text_of, words_of
from formats.makers import epub_members, html, zipped


@pytest.mark.parametrize("as_book", [False, True], ids=["html", "epub"])
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<h1>One</h1><p><span>U</span>n<b>bro</b>ken<br/>two</p>", "One Unbroken two"),
        ("<table><tr><td>a</td><td>b</td></tr></table><ul><li>c</li><li>d</li></ul>", "a b c d"),
        ("<nav>Home</nav><script>let a</script><style>p {}</style>te<!-- no -->xt", "text"),
        ("<p hidden=''>no</p><p style='display: none'>no</p><p>text</p>", "text"),
        ("<p>pa<span class='pagenum'>[Pg 3]</span>ge<sup>4</sup> 2<sup>nd</sup></p>", "page 2nd"),
        ("<p>a<a epub:type='noteref'>i</a></p><aside epub:type='footnote'><p>n</p></aside>", "a"),
        ("<p>word<a href='#n'>[1]</a></p><p id='n'>1. A gloss.</p><p>more</p>", "word more"),
        (
            "<p>word<a href='#n'>[1]</a></p><p id='n'>The author goes on.</p>",
            "word The author goes on.",
        ),
        ("<p><a href='#c'>1</a></p><p id='c'>1 January came.</p>", "1 1 January came."),
        ("<p><ruby>漢<rt>kan</rt></ruby>字</p>", "漢字"),
        ("<script src='a.js'/><p>a<span epub:type='pagebreak'/> <![CDATA[b < c]]></p>", "a b < c"),
        ("<p>one</p></body></html><p>two</p>", "one two"),
        ("<p>one<span class='pagenum'>3<p>two", "one two"),
        ("<pre>a\x0cb\x02c\nd</pre>", "a b c d"),
    ],
)
def test_page(body, words, as_book):
    file = ("a.epub", zipped(epub_members([body]))) if as_book else ("a.html", html(body))
    assert words_of(*file) == words


@pytest.mark.parametrize("opening", ["<dd>", "<p><font size=2>", "<P><I>", "<font>"])
def test_old_pages_that_never_close_their_tags(opening):
    assert words_of("a.htm", f"{opening}word " * 3000).split() == ["word"] * 3000


def test_line_ends_count_only_in_preformatted_text():
    assert text_of("a.html", "<p>a\nb</p><pre>c\nd</pre>") == "a b\n\nc\nd"


@pytest.mark.parametrize("meta", ["", '<meta charset="windows-1251">'])
def test_page_in_cp1251(meta):
    page = f"<html><head>{meta}</head><body>{PASSAGE}</body></html>".encode("cp1251")
    assert words_of("a.html", page) == " ".join(PASSAGE.split())


def edited(chapters, *replacements):
    members = epub_members(chapters)
    for old, new in replacements:
        assert old in members["OPS/book.opf"]
        members["OPS/book.opf"] = members["OPS/book.opf"].replace(old, new)
    return members


def test_spine_gives_the_order():
    chapters = [f"chapter{number}" for number in range(12)]
    assert text_of("a.epub", zipped(epub_members(chapters))).split() == chapters


def test_navigation_and_pages_outside_the_flow_are_left_out():
    members = edited(
        ["contents", "text", "answers"],
        ('<item id="c3"', '<item properties="nav" id="c3"'),
        ('idref="c1"', 'idref="c1" linear="no"'),
    )
    assert text_of("a.epub", zipped(members)) == "text"


def test_notes_in_another_chapter():
    chapters = ["<p>word<a href='c1.xhtml#n'><sup>1</sup></a></p>", "<p id='n'>1 A gloss.</p>"]
    assert text_of("a.epub", zipped(epub_members(chapters))) == "word"


def test_chapter_named_with_escapes_and_in_another_case():
    members = edited(["text"], ("c1.xhtml", "../Text/%D0%AF%201.xhtml"))
    members["text/я 1.xhtml"] = members.pop("OPS/c1.xhtml")
    assert text_of("a.epub", zipped(members)) == "text"


def test_missing_chapter():
    members = epub_members(["one", "two"])
    del members["OPS/c1.xhtml"]
    assert "'OPS/c1.xhtml' is missing" in problem_of("a.epub", zipped(members))


def test_encrypted_pages_are_refused_but_encrypted_fonts_are_not():
    def locked(part):
        notice = f'<encryption><CipherReference URI="{part}"/></encryption>'
        return zipped(epub_members(["text"]) | {"META-INF/encryption.xml": notice})

    assert text_of("a.epub", locked("OPS/font.otf")) == "text"
    assert "encrypted" in problem_of("a.epub", locked("OPS/c1.xhtml"))


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("<!doctype html><p>story<nav><p>menu</p></nav>", "story"),
        ("<table>one<tr><td>two</table><b>th<p>ree</b>", "one two th ree"),
        ("<p><img alt='T'>he<img src=a>end", "The end"),
        (
            "<p>menu<div id=mw-content-text><div class=licenseContainer>no</div>story</div>no",
            "story",
        ),
    ],
)
def test_html5(page, words):
    assert words_of("a.html", page) == words


def test_a_fallback_stands_for_what_is_no_page():
    foreign = '<item id="x" href="x.xml" media-type="application/xml" fallback="c1"/></manifest>'
    members = edited(["text"], ("</manifest>", foreign), ('idref="c1"', 'idref="x"'))
    assert text_of("a.epub", zipped(members)) == "text"


@pytest.mark.parametrize(("first", "is_kept"), [("Contents", False), ("A story. " * 200, True)])
def test_the_guide_names_the_contents(first, is_kept):
    guide = '</spine><guide><reference type="toc" href="c2.xhtml#toc"/></guide>'
    text = text_of("a.epub", zipped(edited([f"<p>{first}</p>", "text"], ("</spine>", guide))))
    assert text.split() == first.split() * is_kept + ["text"]
