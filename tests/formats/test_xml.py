import pytest
from formats.helpers import PASSAGE, problem_of, text_of, words_of
from formats.makers import fb2, html, tei, zipped

import pocherk


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<p>un<hi>bro</hi>ken</p><p>two</p><lg><l>a</l><l>b</l></lg>", "unbroken two a b"),
        ("<sp><speaker>Mayor</speaker><p>Go<stage>aside</stage>now</p></sp>", "Go now"),
        ("<p>word<note><p>a gloss</p></note> next<ref>12</ref></p>", "word next"),
        ("<p>text</p><div type='notes'><p>a gloss</p></div>", "text"),
        ("<p><choice><sic>teh</sic><corr>the</corr></choice> end</p>", "the end"),
        ("<p>lo<choice>\n <orig>u</orig>\n <reg>v</reg>\n</choice>e</p>", "love"),
        ("<p><choice><abbr>Dr</abbr><expan>Doctor</expan></choice></p>", "Doctor"),
        ("<p><choice><unclear>one</unclear><unclear>owe</unclear></choice></p>", "one"),
        ("<p><app><rdg>cold</rdg><lem>bold</lem></app></p>", "bold"),
        ("<p><subst><del>cat</del> <add>dog</add></subst>s</p>", "dogs"),
        (
            "<p>one<lb/>two hy\n<lb break='no'/>\nphen pa<pb/><fw>12 Head</fw>ge</p>",
            "one two hyphen page",
        ),
        ("<p><w>one</w><w>two</w><pc>.</pc></p>", "one two."),
        ("<p xml:id='a'>one<!-- no --><?no no?></p><p xml:id='a'>two</p>", "one two"),
        ("<epigraph><cit><quote>Know</quote><bibl>Thales</bibl></cit></epigraph>", "Know Thales"),
        ("<p>caf&eacute;&nbsp;R & D <![CDATA[&c;]]> a\x0cb</p>", "café R & D &c; a b"),
    ],
)
def test_tei(body, words):
    assert words_of("a.xml", tei(body)) == words


def test_a_stage_direction_does_not_end_its_paragraph():
    assert text_of("a.xml", tei("<p>Go <stage>aside</stage> now</p>")) == "Go now"


def test_a_hyphen_keeps_its_line_end_for_the_tokenizer():
    assert text_of("a.xml", tei("<p>bro-<lb/>ken\n  bro-\n  ken</p>")) == "bro-\nken bro-\nken"


@pytest.mark.parametrize(
    ("body", "after", "words"),
    [
        ("<title><p>One</p></title><p>un<emphasis>bro</emphasis>ken</p>", "", "One unbroken"),
        ("<poem><stanza><v>a</v><v>b</v></stanza></poem>", "", "a b"),
        (
            "<p>word<a l:href='#n' type='note'>i</a></p>",
            "<body name='notes'><p>n</p></body>",
            "word",
        ),
        ("<p>one</p>", "<body name='Part two'><p>two</p></body>", "one two"),
        ("<p><a l:href='#x'>a link</a></p>", "<binary id='c'>QUJD</binary>", "a link"),
    ],
)
def test_fb2(body, after, words):
    assert words_of("a.fb2", fb2(body, after)) == words


@pytest.mark.parametrize("declared", ["windows-1251", "utf-8"])
@pytest.mark.parametrize("actual", ["utf-8", "utf-8-sig", "utf-16"])
def test_fb2_saved_again_without_changing_its_declaration(declared, actual):
    book = fb2(f"<p>{PASSAGE}</p>").replace("utf-8", declared).encode(actual)
    assert words_of("a.fb2", book) == " ".join(PASSAGE.split())


def test_books_under_a_neighbouring_extension():
    book = fb2("<p>text</p>")
    archive = zipped({"a.FB2": book, "__MACOSX/._a.fb2": "x"})
    assert text_of("a.fb2", archive) == text_of("a.fb2.zip", book) == "text"
    assert text_of("a.xml", book) == text_of("a.xml", html("<p>text</p>")) == "text"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<catalog><item>text</item></catalog>", "unknown kind (<catalog>)"),
        ("a.xml", "<TEI><teiHeader/></TEI>", "no <text>"),
        ("a.xml", tei("<depth>text</entity>"), "damaged"),
        (
            "a.xml",
            tei("<include xmlns='http://www.w3.org/2001/XInclude' href='b.xml'/>"),
            "XInclude",
        ),
        ("a.fb2", tei("<p>text</p>"), "not FB2"),
        ("a.fb2.zip", zipped({"a.fb2": fb2(""), "b.fb2": fb2("")}), "2 .fb2 files"),
    ],
    ids=range(6),
)
def test_refusals(name, content, cause):
    assert cause in problem_of(name, content)


def test_internal_entities_are_text():
    doctype = '<!DOCTYPE TEI [<!ENTITY town "St <hi>Peter</hi>sburg">]>'
    assert text_of("a.xml", tei("<p>in &town;</p>", doctype)) == "in St Petersburg"


@pytest.mark.parametrize("later_warning", ["", "<p xml:space='odd'/>"])
@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE TEI [<!ENTITY outside SYSTEM "{text}">]>',
        '<!DOCTYPE TEI SYSTEM "{dtd}">',
        '<!DOCTYPE TEI [<!ENTITY % more SYSTEM "{dtd}"> %more;]>',
    ],
)
def test_external_entities_are_neither_read_nor_dropped(tmp_path, doctype, later_warning):
    text, dtd = tmp_path / "other.txt", tmp_path / "other.dtd"
    text.write_text("private")
    dtd.write_text('<!ENTITY outside "private">')
    doctype = doctype.format(text=text.as_uri(), dtd=dtd.as_uri())
    problem = problem_of("a.xml", tei(f"<p>a &outside; b</p>{later_warning}", doctype))
    assert "entity" in problem
    assert "private" not in problem


def test_a_named_dtd_is_not_opened(tmp_path):
    dtd = tmp_path / "tei.dtd"
    dtd.write_text("<!This would not parse")
    assert text_of("a.xml", tei("<p>text</p>", f'<!DOCTYPE TEI SYSTEM "{dtd.as_uri()}">')) == "text"


def test_entities_that_multiply_are_refused():
    tenfold = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(7))
    doctype = f'<!DOCTYPE TEI [<!ENTITY e0 "ha ">{tenfold}]>'
    assert "too large" in problem_of("a.xml", tei("<p>&e7;</p>", doctype))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<app><rdgGrp><rdg>x</rdg></rdgGrp><rdgGrp><rdg>y</rdg><lem>z</lem></rdgGrp></app>", "z"),
        ("a<figure><head>no</head></figure>b<note>no</note>c<note>no</note>, d", "a b c, d"),
        (
            "<s><w>Then</w><rs><w>Anna</w></rs><pb/><w>left</w><pc>.</pc></s><s>So</s>",
            "Then Anna left. So",
        ),
        ("<w>do</w>\n<w join='left'>n't</w> <w join='right'>it</w>\n<w>'s</w>", "don't it's"),
        ("<w><w>can</w><w>not</w></w> <w part='I'>to</w>\n<w part='F'>day</w>", "cannot today"),
        ("<forename>Jane</forename><surname>Eyre</surname>", "Jane Eyre"),
        ("<restore><del>kept</del></restore> <expan>t<am>~</am><ex>he</ex></expan>", "kept the"),
    ],
)
def test_tei_words_are_neither_glued_nor_cut(body, words):
    assert words_of("a.xml", tei(f"<p>{body}</p>")) == words


def test_a_word_that_runs_over_a_page():
    body = "<p>Ge-<lb/>\n<fw>A 2</fw><lb/>\n<pb/>\n<fw>Head</fw><lb/>\nschichte</p>"
    assert text_of("a.xml", tei(body)) == "Ge-\nschichte"


def test_old_german_print(tmp_path):
    (path := tmp_path / "a.xml").write_text(tei("<p>ſchoͤne Woꝛ¬<lb/>te Ge⸗<lb/>ſang</p>"), "utf-8")
    assert list(pocherk.load(path)["a"]) == ["schöne", "worte", "gesang"]


def test_fb2_links_to_notes_keep_their_words():
    body = "<p>the <a l:href='#n' type='note'>old count</a><a l:href='#n' type='note'>(1)</a></p>"
    notes = "<body><section id='n'><p>a gloss</p></section></body>"
    assert words_of("a.fb2", fb2(body, notes)) == "the old count"


@pytest.mark.parametrize(
    ("declared", "word"),
    [("KOI8-R", "да"), ("windows-1250", "łza"), ("latin1", "œuf"), ("cp850", "né")],
)
def test_a_declared_encoding_is_used_however_short_the_text(declared, word):
    codec = declared.replace("latin1", "cp1252")
    assert text_of("a.xml", tei(word).replace("utf-8", declared).encode(codec)) == word
    head = f"<!-- <meta charset=gbk> --><style>{' ' * 9_000}</style><meta charset={declared}>"
    assert text_of("a.html", f"{head}<p>{word}".encode(codec)) == word


@pytest.mark.parametrize("declared", ["utf-8", "x-klingon", "base64"])
def test_a_wrong_declaration_is_refused_by_name(declared):
    book = fb2(f"<p>{PASSAGE}</p>").replace("utf-8", declared).encode("cp1251")
    assert f"declares the encoding {declared}," in problem_of("a.fb2", book)
