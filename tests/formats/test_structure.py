"""Headers, parts, and files of several texts. The files are model-written."""

import docx
import pytest
from formats.helpers import documents, problem_of, words_of
from formats.makers import epub_members, fb2, html, odt, saved, tei, zipped

import pocherk
from pocherk.reading.omissions import marked


def parts(name, content, kind):
    (document,) = map(marked, documents(name, content))
    spans = (span for span in document.spans if span.kind == kind)
    return [(it.label, " ".join(document.text[it.start : it.stop].split())) for it in spans]


def with_header(statement, source="", beside="", body="<p>text</p>"):
    return (
        f"<TEI><teiHeader><fileDesc><titleStmt>{statement}</titleStmt><sourceDesc>{source}"
        f"</sourceDesc></fileDesc></teiHeader>{beside}<text><body>{body}</body></text></TEI>"
    )


PLAY = tei(
    "<div type='act'><head>First day</head><div type='scene'><head>At home</head>"
    "<sp who='#a'><speaker>Her.</speaker><p>Who <stage>aside</stage> knocks?</p></sp>"
    "<sp who='#b #c'><lg><l>We do,</l><l>we two.</l></lg></sp></div></div>"
    "<div type='act' n='2'><div type='scene'><sp><speaker>GHOST.</speaker><l>Woe.</l></sp></div>"
    "<trailer>Curtain</trailer></div>"
).replace(
    "</teiHeader>",
    "<person xml:id='a'><persName>Anna</persName><persName xml:lang='de'>Anne</persName></person>"
    "<person xml:id='b'><persName>Guest</persName></person>"
    "<person xml:id='c'><persName>Guest</persName></person></teiHeader>",
)


def test_a_play():
    assert words_of("a.xml", PLAY) == "Who knocks? We do, we two. Woe."
    assert parts("a.xml", PLAY, "speaker") == [
        ("Anna", "Who knocks?"),
        ("Guest (b)", "We do, we two."),
        ("Guest (c)", "We do, we two."),
        ("Ghost", "Woe."),
    ]
    assert [label for label, _ in parts("a.xml", PLAY, "act")] == ["First day", "2"]
    assert parts("a.xml", PLAY, "scene")[1] == ("2, 1", "Woe.")
    assert parts("a.xml", PLAY, "form")[1] == ("verse", "We do, we two. Woe.")


def test_a_play_in_plain_text():
    play = "Act I\nScene 1\nOne.\nScene 2\nTwo.\nACT II. Scene 1.\nThree."
    assert [label for label, _ in parts("a.txt", play, "act")] == ["Act I", "ACT II"]
    assert parts("a.txt", play, "scene")[1:] == [
        ("Act I, Scene 2", "Scene 2 Two."),
        ("ACT II, Scene 1", "Scene 1. Three."),
    ]


@pytest.mark.parametrize(
    ("act", "first", "second"),
    [
        ("ACTE PREMIER", "SCÈNE PREMIÈRE", "SCÈNE II"),
        ("Erster Aufzug", "Erster Auftritt.", "Zweiter Auftritt."),
        ("Atto primo", "Scena prima", "Scena ultima"),
        ("ДѢЙСТВІЕ ПЕРВОЕ.", "Явленіе осьмое", "Явление двадцать первое"),
        ("ACT THE FIRST", "Scene Eleven", "SCENE XL"),
    ],
)
def test_headings_of_a_play_are_not_its_words(act, first, second):
    play = {"play": f"{act}\n{first}\nAct of God.\n{second}\nA scene\nfirst act."}
    scenes = pocherk.load(play, split="scene").values()
    assert [" ".join(it) for it in scenes] == ["act of god", "a scene first act"]
    assert " ".join(pocherk.load(play)["play"]) == "act of god a scene first act"


def word_book():
    document = docx.Document()
    document.add_heading("Book", 1)
    for heading, text in (("One", "a"), ("Two", "b")):
        document.add_heading(heading, 2)
        document.add_paragraph(text)
    return saved(document)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.xml",
            tei(
                "<div type='group'><head>Book</head><div type='chapter'><head>One</head><p>a</p>"
                "</div><div><head>Two<note>n</note></head><p>b</p></div></div>"
            ),
        ),
        (
            "a.fb2",
            fb2(
                "<title><p>Book</p></title><section><title><p>One</p></title><p>a</p></section>"
                "<section><title><p>Two</p></title><p>b</p></section>"
            ),
        ),
        ("a.html", "<h1>Book</h1><h2>One</h2><p>a<h2>Two</h2><p>b"),
        ("a.epub", zipped(epub_members(["<h1>Book</h1>", "<h2>One</h2>a", "<h2>Two</h2>b"]))),
        ("a.docx", word_book()),
        (
            "a.odt",
            odt(
                "<text:h>Book</text:h><text:h text:outline-level='2'>One</text:h><text:p>a</text:p>"
                "<text:h text:outline-level='2'>Two</text:h><text:p>b</text:p>"
            ),
        ),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_chapters(name, content):
    assert parts(name, content, "chapter") == [("One", "One a"), ("Two", "Two b")]


def test_chapters_of_markdown_and_of_a_book_without_headings():
    assert parts("a.md", "# *I*\na\n# I\nb", "chapter") == [("I", "# *I* a"), ("I (2)", "# I b")]
    assert parts("a.epub", zipped(epub_members(["a", "b"])), "chapter") == [("1", "a"), ("2", "b")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", tei("<p>a</p><lg type='poem'><lg><l>b</l></lg><lg><l>c</l></lg></lg><p>d</p>")),
        ("a.xml", tei("<p>a</p><div><lg><l>b</l></lg><lg><l>c</l></lg></div><p>d</p>")),
        ("a.fb2", fb2("<p>a</p><poem><stanza><v>b</v><v>c</v></stanza></poem><p>d</p>")),
        ("a.html", html("<p>a</p><div class='poem'><p class='stanza'>b<br/>c</p></div><p>d</p>")),
    ],
    ids=range(4),
)
def test_poems(name, content):
    assert parts(name, content, "poem") == [("1", "b c")]
    assert parts(name, content, "form") == [("prose", "a"), ("verse", "b c"), ("prose", "d")]


def book_about(metadata):
    members = epub_members(["text"])
    opening = '<metadata xmlns:dc="urn:dc" xmlns:opf="http://www.idpf.org/2007/opf">'
    package = members["OPS/book.opf"].replace("<metadata/>", f"{opening}{metadata}</metadata>")
    return zipped(members | {"OPS/book.opf": package})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "dracor.xml",
            with_header(
                "<title type='sub'>A comedy</title><title>Emma</title><author><persName>\n"
                "<forename>Jane</forename><surname>Austen</surname></persName><persName "
                "xml:lang='ru'>Остин</persName><idno>Q36322</idno></author>",
                beside="<standOff><listEvent><event type='print' when='1816'/>"
                "<event type='written' notBefore='1814' notAfter='1815'/></listEvent></standOff>",
            ),
        ),
        (
            "eltec.xml",
            with_header(
                "<title>Emma : ELTeC edition</title><author>Austen, Jane (1775-1817)</author>",
                "<bibl type='digitalSource'><date>2010</date></bibl>"
                "<bibl type='firstEdition'><date>1815</date></bibl>",
            ),
        ),
        (
            "a.fb2",
            fb2("<p>text</p>").replace(
                "<book-title>Catalogue entry</book-title></title-info>",
                "<author><first-name>Jane</first-name><last-name>Austen</last-name></author>"
                "<book-title>Emma</book-title><date>1815</date></title-info><document-info>"
                "<author><nickname>scanner</nickname></author></document-info>",
            ),
        ),
        (
            "a.epub",
            book_about(
                "<dc:title>Emma</dc:title><dc:creator opf:role='ill'>An artist</dc:creator>"
                "<dc:creator id='t'>A translator</dc:creator><meta refines='#t' property='role'>"
                "trl</meta><dc:creator>Jane Austen</dc:creator><dc:date>1815</dc:date>"
            ),
        ),
        ("a.md", '---\ntitle: "Emma"\nauthor: Jane Austen\ndate: 1815\n---\ntext'),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_headers(name, content):
    (document,) = documents(name, content)
    assert document.header == {"author": "Jane Austen", "title": "Emma", "date": "1815"}


def test_a_corpus_of_tei_texts():
    first = with_header("<title>Emma</title>", body="<p>one</p>")
    second = with_header("<author>Dickens</author>", body="<p>two</p>")
    shared = "<fileDesc><titleStmt><title>All</title><author>Austen</author></titleStmt></fileDesc>"
    corpus = f"<teiCorpus><teiHeader>{shared}</teiHeader>{first}<teiCorpus>{second}</teiCorpus>"
    found = documents("all.xml", corpus + "</teiCorpus>")
    assert [(it.name, it.metadata["author"], it.text) for it in found] == [
        ("Emma", "Austen", "one"),
        ("all:2", "Dickens", "two"),
    ]


def sentence(word):
    return f"1\t{word}\t{word}s\tNOUN\t_\t_\t0\troot\t_\t_\n\n"


def test_a_treebank_of_several_documents():
    bank = f"# newdoc id = a b\n{sentence('one')}# text = # newdoc\n{sentence('two')}"
    assert [(it.name, it.text) for it in documents("t.conllu", bank)] == [(None, "one\ntwo")]
    first, second = documents("t.conllu", f"{bank}# newdoc\r\n{sentence('three')}")
    assert (first.name, second.name, second.text) == ("a b", "t:2", "three")
    assert second.annotation.lemmas.vocabulary.strings == ["threes"]
    assert documents("A_T.conllu", bank * 2)[0].name == "A_T:a b"


def test_a_treebank_that_names_its_columns():
    (document,) = documents("a.conllup", "# global.columns = UPOS ID FORM\nVERB\t1\twent\n\n")
    assert (document.text, document.annotation.tags.vocabulary.strings) == ("went", ["VERB"])
    assert "no FORM" in problem_of("a.conllup", "# global.columns = ID LEMMA\n1\tgo\n\n")
