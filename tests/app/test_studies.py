"""Files in, the table of texts, and the folder in which a study is kept."""

import io
import json
import threading
import zipfile

import pytest
from app.visitor import Visitor

import pocherk
from pocherk.app.jobs import Jobs
from pocherk.core.parallel import track

WORDS = "The river rose in the night, and nobody in the town saw it. "


def test_roles_come_from_folders_and_else_from_having_an_author(visitor, files):
    page = visitor.drop({f"case/{name}": data for name, data in files.items()})
    assert page.rows()["Gossip_River"] == ("Gossip", "known")
    assert page.rows()["Letter"] == ("", "questioned")
    assert "16 known texts by 4 authors; questioned: 4" in page.text
    loose = {"Ann_One.txt": WORDS, "Bob_One.txt": WORDS * 2, "letter.txt": WORDS * 3}
    assert [role for _, role in visitor.drop(loose).rows().values()] == [
        "known",
        "known",
        "questioned",
    ]
    sorted_out = {"known/Ann_A.txt": WORDS, "joint/Both_B.txt": WORDS, "background/Cy_C.txt": WORDS}
    assert [it[1] for it in visitor.drop(sorted_out).rows().values()] == [
        "known",
        "questioned",
        "background",
    ]


def test_a_zip_gives_what_its_folder_gives(visitor, files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name.replace("Letter", "Gossip_Letter"), data)
    rows = visitor.drop({"case.zip": packed.getvalue()}).rows()
    assert rows["Gossip_River"] == ("Gossip", "known") and rows["Gossip_Letter"][1] == "questioned"


def test_archives_that_are_dropped_beside_texts_are_read(visitor):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("Ann_One.txt", WORDS)
        archive.writestr("Bob_One.txt", "Other words.")
    page = visitor.drop({"background.zip": packed.getvalue(), "letter.txt": "A letter."})
    assert [role for _, role in page.rows().values()] == ["background", "background", "questioned"]


def test_a_signature_of_known_texts_is_left_out_of_those_added_later(visitor, files):
    signature = "\n\nОтправлено из отдела писем городской газеты, ответ шлите нам по почте."
    signature = signature.encode()
    signed = {name: data + signature for name, data in files.items() if "Gossip" in name}
    study = visitor.drop(signed).address
    visitor.drop({"Minutes.txt": files["questioned/Minutes.txt"] + signature}, f"{study}uploads")
    assert (
        "does not occur in these 5 texts" in visitor.get(f"{study}concordance?q=отдела писем").text
    )


@pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")
def test_an_index_that_lost_a_signature_is_read(visitor, files, tmp_path):
    signature = "\n\nОтправлено из отдела писем городской газеты, ответ шлите нам по почте."
    signed = [data.decode() + signature for name, data in files.items() if "Gossip" in name]
    corpus = pocherk.load({f"Gossip_{name}": it for name, it in zip("ABCD", signed, strict=True)})
    pocherk.index(corpus, path := tmp_path / "signed.pocherk")
    assert corpus.recurring and len(visitor.drop({path.name: path.read_bytes()}).rows()) == 4


def test_an_upload_is_read_again_by_its_own_options(visitor):
    page = visitor.drop({"One by Ann.txt": f"Part 1\n{WORDS}\nPart 2\n{WORDS * 2}"})
    (address,) = page.xpath("//*[@id='files']//form[@class='asking']/@action")
    page = visitor.post(address, authors="{title} by {author}", split="^Part .*")
    assert list(page.rows().values()) == [("Ann", "known")] * 2
    assert "no column" in visitor.post(address, join="year").text


def test_a_table_among_the_texts_names_their_authors(visitor):
    texts = {"1.txt": WORDS, "2.txt": WORDS * 2}
    page = visitor.drop(texts | {"who.csv": "file,author\n1.txt,Ann\n2.txt,Bob\n"})
    assert page.rows() == {"1": ("Ann", "known"), "2": ("Bob", "known")}
    page = visitor.drop(texts | {"who.csv": "a,b\nc,d\n"})
    assert len(page.rows()) == 2 and "who.csv" in page.xpath("string(//*[@class='notice warning'])")


def test_a_bad_file_gets_its_message_and_the_others_load(visitor):
    page = visitor.drop({"Ann_One.txt": WORDS, "Bob_Broken.docx": b"no archive"})
    notice = page.xpath("string(//*[@class='notice warning'])")
    assert list(page.rows()) == ["Ann_One"]
    assert "Bob_Broken.docx" in notice and str(visitor.folder) not in notice
    russian = visitor.get(page.address.replace("/en/", "/ru/")).xpath(
        "string(//*[@class='notice warning']/ul)"
    )
    assert "Bob_Broken.docx" in russian and "файл" in russian
    alone = visitor.drop({"Bob_Broken.docx": b"no archive"})
    assert "Bob_Broken.docx" in alone.text and "No text could be read" in alone.text


def test_corrections_reach_the_checks_and_outlast_more_files(visitor):
    page = visitor.drop(
        {"Ann_One.txt": WORDS, "Ann_Two.txt": WORDS * 2, "Bob_One.txt": "Other words."}
    )
    study, fields = (
        page.address,
        {"author:group:0": " Anna ", page.field("Role: Bob_One"): "unused"},
    )
    page = visitor.post(f"{study}corrections", revision=1, **fields)
    assert "Bob" not in page.xpath("string(//*[@id='findings'])")
    page = visitor.drop({"Abe_One.txt": "More words."}, f"{study}uploads", role="background")
    assert page.rows() == {
        "Ann_One": ("Anna", "known"),
        "Ann_Two": ("Anna", "known"),
        "Bob_One": ("Bob", "unused"),
        "Abe_One": ("Abe", "background"),
    }
    assert visitor.post(f"{study}corrections", revision=1, **fields).status == 409
    page = visitor.post(
        f"{study}corrections", revision=2, find="ann_", **{"role:found:": "questioned"}
    )
    assert [role for _, role in page.rows().values()][:3] == ["questioned", "questioned", "unused"]


def test_a_questioned_text_among_the_known_is_found_before_any_analysis(visitor, files):
    page = visitor.drop(files | {"questioned/Copy.txt": files["known/Gossip_River.txt"]})
    findings = page.xpath("string(//*[@id='findings'])")
    assert "Copy" in findings and "Gossip_River" in findings and "Letter" not in findings


@pytest.mark.parametrize("name", ["../out.txt", "a/../../out.txt", "/out.txt", "x" * 300])
def test_a_path_that_leaves_the_folder_is_refused_and_nothing_is_kept(visitor, name):
    page = visitor.drop({"Ann_One.txt": WORDS, name: WORDS})
    assert page.status == 400 and "cannot be the name of a file" in page.text
    assert [it for it in visitor.folder.parent.rglob("*") if it.is_file()] == []


def test_uploads_have_limits(visitor):
    visitor.client.application.config.update(MAX_CONTENT_LENGTH=5000, MAX_FORM_PARTS=3)
    for files in ({"a.txt": WORDS * 100}, {f"{it}.txt": "a" for it in range(5)}):
        page = visitor.drop(files)
        assert page.status == 413 and "500 MB and 20,000 files" in page.text
    assert "No file was chosen" in visitor.drop({}).text


def test_removing_files_or_a_study_leaves_none_of_their_words(visitor, files):
    def holders():
        stored = (it for it in visitor.folder.rglob("*") if it.is_file())
        return [it for it in stored if b"river rose" in it.read_bytes()]

    study = visitor.drop(files).address
    page = visitor.drop({"secret.txt": WORDS * 30}, f"{study}uploads")
    result = visitor.post(f"{study}questions/segment_alone", text="secret").address
    assert len(holders()) >= 2
    visitor.post(page.xpath("//*[@id='files']//*[@class='danger']//@action")[-1])
    assert holders() == [] and visitor.get(result).status == 404
    visitor.post(f"{study}delete")
    assert [it for it in visitor.folder.rglob("*") if it.is_file()] == []


def test_a_study_of_format_1_opens_and_others_are_refused_by_name(visitor):
    stored = """{"format": 1, "title": "Old", "created": "2027-01-04T10:00:00+00:00",
        "closed_set": true, "as_typed": null, "revision": 2, "revision_read": 1,
        "uploads": [{"id": "0000000a", "label": "Ann_One.txt", "files": 1, "role": null,
                     "tables": [], "options": {}, "problems": [], "naming": [], "notes": []}],
        "texts": [{"upload": "0000000a", "key": "Ann_One", "name": "Ann_One", "fingerprint": "00",
                   "words": 12, "author": "Anna", "work": "Ann_One", "role": "known",
                   "corrected": ["author"]}]}"""
    for name, text in {
        "1": stored,
        "2": stored.replace('"format": 1', '"format": 2'),
        "3": stored[:50],
    }.items():
        (folder := visitor.folder / (name * 8) / "files/0000000a").mkdir(parents=True)
        (folder / "Ann_One.txt").write_text(WORDS)
        (folder.parent.parent / "study.json").write_text(text)
    assert Visitor(visitor.folder).get("/en/studies/11111111/").rows() == {
        "Ann_One": ("Anna", "known")
    }
    written = json.loads((visitor.folder / "11111111/study.json").read_text())
    assert written.keys() == json.loads(stored).keys()
    home = visitor.get("/en/").text
    assert (
        "Old" in home
        and "format 2, from a newer Pocherk" in home
        and "33333333 are damaged" in home
    )
    assert "damaged" not in visitor.post("/en/studies/33333333/delete").text


def test_a_job_shows_its_progress_and_stops_when_cancelled(tmp_path):
    jobs, halfway, go_on, done = Jobs(), threading.Event(), threading.Event(), []

    def work():
        for step in track(range(4), "Counting"):
            done.append(step)
            if step == 2:
                halfway.set()
                go_on.wait(10)

    job = jobs.start(tmp_path / "first", work)
    assert halfway.wait(10) and (job.step, job.share) == ("Counting", 0.5)
    job.cancel()
    go_on.set()
    assert jobs.start(tmp_path / "next", lambda: None).ended.wait(10)
    assert done == [0, 1, 2] and str(jobs.pending(tmp_path / "first", work).failure) == "Cancelled."
