import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from formats.helpers import problem_of, text_of, words_of
from formats.makers import saved, workbook

COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(body):
    document = docx.Document()
    parsed = parse_xml(f'<w:body {nsdecls("w")} xmlns:mc="{COMPATIBILITY}">{body}</w:body>')
    document.element.body[:0] = list(parsed)
    return saved(document)


def test_paragraphs_and_tables_in_order_without_headers_or_comments():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    paragraph = document.add_paragraph("Un")
    paragraph.add_run("broken\tword\nhere").bold = True
    document.add_comment(paragraph.runs, text="A remark")
    cells = document.add_table(1, 3).rows[0].cells
    cells[0].merge(cells[1]).text, cells[2].text = "merged", "cell"
    document.add_paragraph("End")
    assert text_of("a.docx", saved(document)) == "Unbroken\tword\nhere\n\nmerged\n\ncell\n\nEnd"


BOX = f"<w:txbxContent><w:p>{run('box')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (f"<w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins>{run('new')}</w:ins>", "new"),
        (f"<w:moveFrom>{run('moved')}</w:moveFrom><w:moveTo>{run('moved')}</w:moveTo>", "moved"),
        (run("no", "<w:vanish/>") + run("seen", '<w:vanish w:val="0"/>'), "seen"),
        (f"<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{run('seen')}", "seen"),
        (run("word") + run("12", '<w:vertAlign w:val="superscript"/>'), "word"),
        (run("2") + run("nd", '<w:vertAlign w:val="superscript"/>'), "2nd"),
        (run("word") + '<w:r><w:footnoteReference w:id="1"/></w:r>', "word"),
        (
            f"{run('a')}<w:r><w:noBreakHyphen/></w:r>{run('b')}<w:r><w:softHyphen/></w:r>{run('c')}",
            "a-bc",
        ),
        (f"<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>{run('link')}", "link"),
        (f'<w:pPr><w:pStyle w:val="TOC1"/></w:pPr>{run("Chapter 1")}', ""),
        (
            f"{run('a')}<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice>"
            f"<mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>{run('b')}",
            "a box b",
        ),
    ],
    ids=range(11),
)
def test_text_as_word_shows_it_with_changes_accepted(content, words):
    assert words_of("a.docx", word_file(f"<w:p>{content}</w:p>")) == words


def test_refusals():
    assert "not a Word document" in problem_of("a.docx", workbook([["text"]]))
    assert "embedded" in problem_of("a.docx", word_file("<w:altChunk/>"))


@pytest.mark.parametrize(
    "ending", ['<w:framePr w:dropCap="drop"/>', '<w:rPr><w:del w:id="1" w:author="a"/></w:rPr>']
)
def test_a_paragraph_that_runs_on(ending):
    body = (
        f"<w:p><w:pPr>{ending}</w:pPr>{run('O')}</w:p><w:p>{run('nce')}</w:p><w:p>{run('b')}</w:p>"
    )
    assert text_of("a.docx", word_file(body)) == "Once\n\nb"


def test_styles_are_known_by_name_and_inheritance():
    document = docx.Document()
    contents = document.styles.add_style("toc 1", 1)
    contents.style_id = "11"
    hidden, heir = (document.styles.add_style(name, 2) for name in ("Unseen", "Heir"))
    hidden.font.hidden, heir.base_style = True, hidden
    document.add_paragraph("Chapter one 3", contents)
    document.add_paragraph("seen").add_run(" unseen", heir)
    assert text_of("a.docx", saved(document)) == "seen"
