"""Splitting, choosing and joining: in Python, on an index, and on a command's two sides."""

import json
import mailbox
from collections import Counter
from dataclasses import replace
from email.message import EmailMessage
from pathlib import Path

import pandas as pd
import pytest

import pocherk
from pocherk.core.spans import Span
from pocherk.corpus import function_words_profile

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")

VERSION_2 = Path(__file__).with_name("version-2.pocherk")
SIGNATURE = "Sent from the desk of a very busy person indeed"
SPEECHES = [
    ("Act I", "Ann", "prose", "Ёлка  стоит, ok?"),
    ("Act I", "Bob", "verse", "The wind is up,\nThe day is done."),
    ("Act II", "Ann", "verse", "Good night!"),
    ("Act II", "Ann", "prose", "Or not."),
    ("Act II", "Bob", "prose", "Well."),
]


def made_play():
    corpus = pocherk.load({"Moss_Play": "".join(f"{it[3]}\n" for it in SPEECHES)})
    spans, at = [], 0
    for _, speaker, form, words in SPEECHES:
        spans += [
            Span("speaker", speaker, at, at + len(words)),
            Span("form", form, at, at + len(words)),
        ]
        at += len(words) + 1
    spans += [Span("act", "Act I", 0, spans[4].start), Span("act", "Act II", spans[4].start, at)]
    originals = replace(
        corpus.running.originals, spans=(tuple(sorted(spans, key=lambda it: it.start)),)
    )
    return replace(corpus, running_text=replace(corpus.running, originals=originals))


@pytest.fixture(params=["loaded", "indexed", "stored"])
def play(request, tmp_path):
    pocherk.index(made_play(), tmp_path / "play.pocherk")
    return {"loaded": made_play(), "indexed": tmp_path / "play.pocherk", "stored": VERSION_2}[
        request.param
    ]


def originals(corpus):
    return {
        name.removeprefix("Moss_Play: "): text.original.strip() for name, text in corpus.items()
    }


def assert_as_if_read(corpus, **units):
    """A new text has the tokens and places that its own characters would give."""
    fresh = pocherk.load({name: text.original for name, text in corpus.items()}, **units)
    for name, text in corpus.items():
        assert (list(text), text.places.tolist()) == (
            list(fresh[name]),
            fresh[name].places.tolist(),
        )


@pytest.mark.parametrize("units", [{}, {"chars": 3}, {"ngrams": 2}])
def test_speakers_keep_their_work_author_and_spacing(play, units):
    parts = pocherk.load(play, split="speaker", **units)
    assert originals(parts) == {
        "Ann": "Ёлка  стоит, ok?\n\nGood night!\nOr not.",
        "Bob": "The wind is up,\nThe day is done.\n\nWell.",
    }
    assert {(it.author, it.work) for it in parts.entries} == {("Moss", "Moss_Play")}
    assert_as_if_read(parts, **units)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"where": "form=prose"}, {"Moss_Play": "Ёлка  стоит, ok?\n\nOr not.\nWell."}),
        ({"where": {"act": "II", "speaker": "bob"}}, {"Moss_Play": "Well."}),
        ({"split": "act", "where": ["act>1", "form!=verse"]}, {"act 2": "Or not.\nWell."}),
        (
            {"split": "act,speaker", "where": ["act=2", "words>=2"]},
            {"act 2, Ann": "Good night!\nOr not."},
        ),
        (
            {"join": "form", "where": "speaker=Ann"},
            {"prose": "Ёлка  стоит, ok?\n\nOr not.", "verse": "Good night!"},
        ),
    ],
)
def test_choosing(play, options, expected):
    corpus = pocherk.load(play, **options)
    assert originals(corpus) == expected
    assert_as_if_read(corpus)


def test_parts_have_columns_and_parts_of_their_own(play):
    parts = pocherk.load(play, split=["act", "speaker"])
    columns = {"act": "1", "heading": "Act I", "speaker": "Bob", "form": "verse"}
    assert parts["Moss_Play: act 1, Bob"].entry.columns == columns
    assert parts.settings.shaping == "--split act --split speaker"
    verse = pocherk.load(pocherk.load(parts, join="speaker"), where="form=verse")
    assert originals(verse) == {"Ann": "Good night!", "Bob": "The wind is up,\nThe day is done."}
    whole = pocherk.load(parts, join="work")["Moss_Play"]
    assert Counter(whole) == Counter(pocherk.load(play)["Moss_Play"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"split": "chapters"}, "must be one of speaker, act"),
        ({"split": "^(Act"}, "no regular expression"),
        ({"split": "x*"}, "needs something to match"),
        ({"split": "chapter"}, "no such part is found in Moss_Play"),
        ({"where": "prose"}, "a column, a sign and a value"),
        ({"where": "speaker=Cy"}, "speaker is one of: Ann, Bob"),
        ({"where": ["act=1", "speaker=Ann", "form=verse"]}, "No text has all of"),
        ({"where": "colour=red"}, "no column 'colour'"),
        ({"where": "words>1,000"}, "digits alone"),
        ({"where": "words>1000"}, "from 16 to 16 words"),
        ({"where": "speaker>3"}, "cannot be put in order"),
        ({"join": "known:author"}, "known and questioned"),
        ({"join": 3}, "must be a string"),
    ],
)
def test_mistakes(options, cause):
    with pytest.raises(pocherk.PocherkError, match=cause):
        pocherk.load(made_play(), **options)


def test_a_speech_that_two_say_together_is_each_ones(tmp_path):
    speeches = [("#a", "Mine."), ("#a #b", "Ours."), ("#b", "His."), ("#c", "Hers.")]
    body = "".join(f'<sp who="{who}"><p>{said}</p></sp>' for who, said in speeches)
    (path := tmp_path / "p.xml").write_text(f"<TEI><text><body>{body}</body></text></TEI>")
    assert words(pocherk.load(path, split="speaker")) == ["mine ours", "ours his", "hers"]
    assert words(pocherk.load(path, where="speaker=a,b")) == ["mine ours his"]
    assert not [
        it
        for it in pocherk.check(pocherk.load(path, split="speaker")).findings
        if it.kind == "volumes"
    ]


def test_a_drama_corpus_as_downloaded(shared, tmp_path):
    (tmp_path / "tei").mkdir()
    for play in (shared / "inputs/real").glob("*.xml"):
        (tmp_path / "tei" / play.name).write_bytes(play.read_bytes())
    (tmp_path / "corpus.xml").write_text("<teiCorpus><teiHeader/></teiCorpus>")
    plays = pocherk.load(tmp_path)
    assert plays.authors == ["Михаил Петрович Арцыбашев", "Николай Васильевич Гоголь"]
    acts = pocherk.load(plays, split="act", where="year<1900")
    assert [it.label("act") for it in acts.entries] == list("12345")
    assert [word for act in acts.values() for word in act] == list(plays["gogol-revizor"])


POSTS = pd.DataFrame(
    [
        ("Tolstoy, Leo", "War", "1869-12-31", "war one"),
        ("Tolstoy, Leo", "War", "1870-01-01", "war two"),
        ("Tolstoy, Leo", "Anna", "1877", "anna"),
        ("Gan", "Sud", "", "sud"),
        ("Unknown", "", "1869-05-01", "first"),
        ("Unknown", "", "1869-06-01", "second"),
        ("[deleted]", "", "1900", "gone"),
        ("[deleted]", "", "1900", "lost"),
    ],
    columns=["author", "work", "Date", "text"],
)


def words(corpus):
    return [" ".join(text) for text in corpus.values()]


def test_conditions_on_columns():
    assert words(pocherk.load(POSTS, where="author=Tolstoy, Leo")) == ["war one", "war two", "anna"]
    with pytest.warns(pocherk.PocherkWarning, match="having no date: 1 text"):
        assert words(pocherk.load(POSTS, where="date<=1869")) == ["war one", "first", "second"]
    with pytest.warns(pocherk.PocherkWarning, match="no text has the work Wra"):
        assert words(pocherk.load(POSTS, where="work=Sud,Wra")) == ["sud"]


def test_an_unknown_account_is_one_sender_and_deleted_ones_are_not():
    joined = pocherk.load(POSTS, join="author")
    assert words(joined) == ["war one war two anna", "sud", "first second", "gone", "lost"]
    assert joined.authors == ["Gan", "Tolstoy, Leo"]
    assert [it.label for it in joined["Unknown"].spans] == ["row:5", "row:6"]
    assert_as_if_read(joined)


def test_joined_texts_that_share_a_work_are_one_work():
    entries = pocherk.load(POSTS[:3], join=["author", "date"]).entries
    assert [it.work for it in entries] == ["War", "War", "Anna"]
    with pytest.warns(pocherk.PocherkWarning, match="different authors"):
        assert pocherk.load(POSTS, join="all").authors == []


def test_chapters_are_joined_in_their_order(tmp_path):
    for number, word in ((10, "ten"), (2, "two"), (1, "one")):
        (tmp_path / f"Moss_Chapter {number}.txt").write_text(word)
    assert words(pocherk.load(tmp_path, join="work")) == ["one two ten"]


def test_tags_stay_with_their_tokens(tmp_path):
    for name, tag in (("A_x", "ADP"), ("A_y", "NOUN")):
        (tmp_path / f"{name}.conllu").write_text(
            f"1\tof\t{tag.lower()}\t{tag}\t_\t_\t0\troot\t_\t_\n\n"
        )
    assert function_words_profile(pocherk.load(tmp_path, join="author"))["ADP"] == 0.5
    assert words(pocherk.load(tmp_path, join="author", lemmas=True)) == ["adp noun"]


@pytest.fixture
def messages(examples, tmp_path):
    """Each line of the examples as a message; those of one work come from an unknown account."""
    rows = [
        (path.stem.split("_")[0], path.stem, line)
        for path in sorted((examples / "known").iterdir())
        for line in path.read_text("utf-8").splitlines()
        if line.strip()
    ]
    frame = pd.DataFrame(rows, columns=["author", "work", "text"])
    asked = frame.work == "Gossip_Winter"
    frame[~asked].to_csv(tmp_path / "known.csv", index=False)
    frame[asked][["text"]].assign(author="unknown").to_csv(tmp_path / "asked.csv", index=False)
    return tmp_path / "known.csv", tmp_path / "asked.csv"


def attributed(cli, *arguments):
    """Each questioned text's likeliest author, and the settings."""
    run = cli("attribute", *arguments, "--json")
    assert run.exit_code == 0, run.stderr
    result = json.loads(run.stdout)
    return {it["text"]: it["candidates"][0]["author"] for it in result["results"]}, result[
        "settings"
    ]


def test_joining_is_for_the_questioned_side_and_authors_for_the_known(cli, messages):
    verdicts, settings = attributed(
        cli, *messages, "--join", "author", "--where", "author!=Laconic"
    )
    assert verdicts == {"unknown": "Gossip"}
    assert (settings["candidates"], settings["works"]) == (3, 11)


def test_an_unknown_accounts_mail_is_judged_together(cli, messages):
    for table in messages:
        box = mailbox.mbox(table.with_suffix(".mbox"))
        for row in pd.read_csv(table).itertuples():
            letter = EmailMessage()
            letter["From"] = f"{row.author} <{row.author.lower()}@example.org>"
            letter.set_content(row.text)
            box.add(letter)
        box.close()
    verdicts, settings = attributed(
        cli, *(it.with_suffix(".mbox") for it in messages), "--join", "author"
    )
    assert verdicts == {"unknown": "Gossip"} and settings["works"] > 100


def test_an_accounts_own_signature_is_not_judged_with_its_messages(cli, messages):
    def length():
        run = cli("attribute", *messages, "--join", "author", "--json")
        return json.loads(run.stdout)["results"][0]["words"]

    unsigned, frame = length(), pd.read_csv(messages[1])
    frame.assign(text=frame.text + f"\n\n{SIGNATURE}").to_csv(messages[1], index=False)
    joined = pocherk.load(messages[1], join="author")
    assert length() == pocherk.Attributor().fit(messages[0]).attribute(joined)[0].words == unsigned


def test_an_index_remembers_what_was_left_out(tmp_path):
    texts = {f"A_{it}": f"{it} {'and so on ' * 9}\n\n{SIGNATURE}" for it in ("Sea", "Sky", "Sun")}
    pocherk.index(corpus := pocherk.load(texts), tmp_path / "a.pocherk")
    opened = pocherk.load(tmp_path / "a.pocherk")
    assert corpus.recurring and opened.recurring == corpus.recurring
    assert [it.omitted for it in opened.entries] == [{"recurring": 10}] * 3


def test_both_sides_from_one_file(cli, messages):
    known, asked = (
        "known:work!=Dreamer_River,Laconic_River,Laconic_Market,Laconic_Winter",
        "questioned:work=Dreamer_River",
    )
    verdicts, settings = attributed(
        cli, messages[0], messages[0], "--where", known, "--where", asked, "--join", "work"
    )
    assert (verdicts, settings["works"]) == ({"Dreamer_River": "Dreamer"}, 11)
    assert "no column 'wrok'" in cli("attribute", *messages, "--where", "wrok=x").stderr


@pytest.fixture
def book(examples, tmp_path):
    chapters = [
        (examples / f"known/{it}_River.txt").read_text("utf-8") for it in ("Gossip", "Dreamer")
    ]
    (tmp_path / "book.txt").write_text(
        f"Chapter 1\n{chapters[0]}\nChapter 2\n{chapters[1]}", "utf-8"
    )
    return tmp_path / "book.txt"


def test_a_book_is_attributed_by_chapter(cli, examples, book):
    verdicts, _ = attributed(cli, examples / "known", book, "--split", "chapter")
    assert verdicts == {"book: chapter 1": "Gossip", "book: chapter 2": "Dreamer"}


def test_segment_marks_the_parts(cli, examples, book):
    marks = json.loads(cli("segment", book, "--split", "chapter", "--json").stdout)["marks"]
    assert [mark["label"] for mark in marks] == ["Chapter 1", "Chapter 2"]
    joined = pocherk.load(examples / "known", where="author=Gossip", join="author")
    assert [mark.label for mark in pocherk.segment(joined).marks][:2] == [
        "Gossip_Market",
        "Gossip_River",
    ]


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "table",
        "delta --sample-size 200 --colour-by chapter",
        "cluster --sample-size 200",
        "compare --by chapter",
        "zeta 1 2 --by chapter --corpus",
        "report",
    ],
)
def test_other_commands_see_the_parts(cli, book, command):
    run = cli(*command.split(), book, "--split", "chapter", "--json")
    assert run.exit_code == 0, run.stderr
    assert json.loads(run.stdout)["settings"]["shaping"] == "--split chapter"


def test_a_table_of_numbers_has_no_parts(cli, examples, tmp_path):
    cli("table", examples / "known", "-o", tmp_path / "t.csv")
    for command in ("delta", "cluster"):
        assert "its texts are fixed" in cli(command, tmp_path / "t.csv", "--join", "author").stderr


def test_a_saved_model_judges_parts(cli, examples, book, tmp_path):
    cli("attribute", examples / "known", "--save-model", model := tmp_path / "m.pocherk")
    verdicts, _ = attributed(cli, model, book, "--split", "chapter")
    assert list(verdicts) == ["book: chapter 1", "book: chapter 2"]
    assert (
        "needs the known texts" in cli("attribute", model, book, "--where", "author!=Gossip").stderr
    )
