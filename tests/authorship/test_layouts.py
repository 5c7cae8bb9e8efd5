"""Whole listings, as people keep them, from the folder to the line that says who was found."""

import json
import re
import warnings

import pandas as pd
import pytest

import pocherk
from pocherk.reading.authorship import identify
from pocherk.reading.labels import Label
from pocherk.reading.path_patterns import PathPattern

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


def found(paths, pattern=None, headers=None):
    """A path may be followed by ' @' and the author that its file's header states."""
    labels = []
    for item in paths.split("|"):
        path, _, author = item.partition(" @")
        folder, _, stem = path.rpartition("/")
        header = {"author": author, **(headers or {}).get(stem, {})} if author else {}
        labels.append(Label(path, stem, None, folder or None, header=header))
    return identify(labels, pattern=pattern and PathPattern(pattern))


def authors(identification):
    return "|".join(text.author or "" for text in identification.identities)


def write(root, paths):
    for number, path in enumerate(paths):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(f"Some words of text {'x' * (number + 1)}.", "utf-8")
    return root


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("van_dorn_-_Sea|van_leer_-_Sea|moss_-_Sea_air", "van_dorn|van_leer|moss"),
        ("Anna Moss – Sea - draft|Лев Толстой — Казаки", "Anna Moss|Лев Толстой"),
        ("anna_moss__Sea|anna_pike__Sky", "anna_moss|anna_pike"),
        ("Gogol_Nos - revised|Gan_Ideal - revised", "Gogol|Gan"),
        ("Gogol_Nos|Gogol_Viy|Gan_Sud|Gan - Ideal|Letter - a reply", "Gogol|Gogol|Gan|Gan|"),
        ("gogol-revizor|gogol-igroki|gan-sud-sveta|gan-ideal", "gogol|gogol|gan|gan"),
        ("Гоголь. Нос|Гоголь. Вий|Е. Ган. Идеал|Е. Ган. Суд", "Гоголь|Гоголь|Е. Ган|Е. Ган"),
        ("well-met|the-sea|the-sky|Dr. No", "|||"),
        ("g-nos @Гоголь|g-viy @Гоголь|e-sud @Ган|e-ideal @Ган", "Гоголь|Гоголь|Ган|Ган"),
        ("Moss/Long Year/Long_Year_vol1|Pike/Dry Sea/Dry_Sea", "Moss|Pike"),
        ("Ann Moss/Sea (1)/Sea - Ann Moss|Bob Pike/Sky (2)/Sky - Bob Pike", "Ann Moss|Bob Pike"),
        ("Letter - Copy|Chapter 1 - The Sea", "|"),
        ("van_Dorn_Sea|De_Quincey_Opium|von_der_Leyen_Sky", "van_Dorn|De_Quincey|von_der_Leyen"),
        ("Le_Fanu_Carmilla|Le_Fanu_Silas|Du_Spring_View|Van_Essay_1", "Le_Fanu|Le_Fanu|Du|Van"),
        ("1869_Moss_Sea|1871_Moss_Sky|1870_Pike_Sun", "Moss|Moss|Pike"),
        ("01. Moss - Sea|02. Moss - Sky|03. Pike - Sun", "Moss|Moss|Pike"),
        ("2021-03-04_Moss|2021-03-05_Moss|2021-03-04_Pike|2021-04-01_Pike", "Moss|Moss|Pike|Pike"),
        ("1869_War_and_Peace|1877_Anna_Karenina|1899_Resurrection", "||"),
        ("user001_Sea|user002_Sea|user003_Sky", "user001|user002|user003"),
        ("Chapter_1|The_Sea|text_02|Post_Etiquette", "|||Post"),
        ("prose/Moss/Sea|prose/Pike/Sea|pamphlets/Reed/Sun", "Moss|Pike|Reed"),
        ("ru/prose/Gogol/Nos|ru/prose/Gan/Sud|ru/drama/Gogol/Revizor", "Gogol|Gan|Gogol"),
        ("early/Moss/Moss_Sea|late/Pike/Pike_Sky", "Moss|Pike"),
        ("novels/Gogol/novels/Nos|novels/Gan/Ideal", "Gogol|Gan"),
        (
            "Moss/novels/Sea|Moss/letters/Sky|Pike/novels/Sun|Pike/letters/End",
            "Moss|Moss|Pike|Pike",
        ),
        ("Moss/War/War_1|Moss/War/War_2|Pike/Sea/Sea_1", "Moss|Moss|Pike"),
        ("Moss - Sea/Chapter 1|Moss - Sky/Chapter 1|Pike - Sun/Глава 2", "Moss|Moss|Pike"),
        (
            "anna_moss/am-a_Sea|anna_moss/am-a_Sky|will_reed/wr-a_Sun",
            "anna_moss|anna_moss|will_reed",
        ),
        ("Gogol/Nos|unknown/Dead_Letter|Аноним/Письмо|Gan/Ideal", "Gogol|||Gan"),
        ("known/Jay_02|unknown/Madison_49", "Jay|Madison"),
        ("автор_неизвестен_Письмо|no_author_Sea|Anon_Sea|Anon2_Sea|?_Sea", "|||Anon2|"),
        ("tei/gogol-nos @Гоголь|tei/gan-sud @Ган|tei/x @Anonymous", "Гоголь|Ган|"),
        (
            "level1/ENG18470_Bronte @Brontë, E.|level1/ENG18471_Bronte @Brontë, C.",
            "Brontë, E.|Brontë, C.",
        ),
        ("Gogol_Nos @Н. Гоголь|viy @Н. Гоголь|unknown_Sud @Ган", "Gogol|Gogol|"),
        ("Gogol/Nos @Николай Гоголь|Gogol/Viy @Гоголь Н.|Gan/Sud @Елена Ган", "Gogol|Gogol|Gan"),
        ("mine/nos @Гоголь|mine/sud @Ган", "Гоголь|Ган"),
        (
            "Voyna_i_mir @Толстой|Anna_Karenina @Толстой|Mertvye_dushi @Гоголь",
            "Толстой|Толстой|Гоголь",
        ),
    ],
)
def test_authors(paths, expected):
    assert authors(found(paths)) == expected


def test_a_name_that_is_the_headers_title_names_no_author():
    titled = found(
        "Dead_Souls @Gogol|Gan_Sud @E. Gan",
        headers={"Dead_Souls": {"title": "Dead souls", "date": "c. 1842"}},
    )
    assert authors(titled) == "Gogol|Gan"
    assert titled.identities[0].columns == {
        "title": "Dead souls",
        "date": "c. 1842",
        "year": "1842",
    }


@pytest.mark.parametrize(
    ("paths", "chosen", "other"),
    [
        ("FR101_Moss|FR102_Moss|FR103_Pike", "Moss|Moss|Pike", "FR101|FR102|FR103"),
        (
            "Moss_Ann_Sea|Moss_Ann_Sky|Moss_Em_Sea|Moss_Em_Sun",
            "Moss|Moss|Moss|Moss",
            "Moss_Ann|Moss_Ann|Moss_Em|Moss_Em",
        ),
        ("Sea - Moss|Sky - Moss|Sun - Pike|End - Pike", "Moss|Moss|Pike|Pike", "Sea|Sky|Sun|End"),
        ("Sea_Moss|Sky_Moss|Sun_Pike|End_Pike", "Sea|Sky|Sun|End", "Moss|Moss|Pike|Pike"),
        ("m/Gogol_Nos|m/Gogol_Viy|f/Gan_Sud|f/Gan_Ideal", "Gogol|Gogol|Gan|Gan", "m|m|f|f"),
        ("a1/Moss/Sea|a1/Pike/Sky|b1/Moss/Sun|b1/Pike/End", "Moss|Pike|Moss|Pike", "a1|a1|b1|b1"),
        ("Mine/Moss/Sea|Mine/Pike/Sky", "Moss|Pike", "Mine|Mine"),
        (
            "Moss/War/Sea|Moss/Peace/Sky|Pike/Rain/Sun|Pike/Snow/End",
            "Moss|Moss|Pike|Pike",
            "War|Peace|Rain|Snow",
        ),
        ("Moss_Sea/ch1|Moss_Sky/ch1|Pike_Sun/ch1", "Moss|Moss|Pike", "Moss_Sea|Moss_Sky|Pike_Sun"),
    ],
)
def test_a_doubt_shows_both_readings_with_the_pattern_of_each(paths, chosen, other):
    guess = found(paths)
    (note,) = guess.notes
    settled = [found(paths, pattern) for pattern in re.findall('--authors "(.*?)"', note)]
    assert [authors(it) for it in (guess, *settled)] == [chosen, chosen, other]
    assert not any(it.notes for it in settled)
    assert all(name.split("|")[0] in note for name in (chosen, other))


@pytest.mark.parametrize(
    ("paths", "works"),
    [
        ("A/Chapter 1|A/Chapter 2 - Rain|A/Epilogue|A/Sea|B/Глава первая|B/Глава вторая", "aaabcc"),
        ("A_ch01|A_ch02|B_ch01|B_book1|B_book2", "aabcd"),
        ("A/Year/Sea|A/Year/Sky|A/letters/Sea 1830|A/letters/Sun|B/Year/Sea", "aabcd"),
        ("A/Year/Part 1/Sea|A/Year/Part 2/Sky|A/Sun|B/Part 1/Sea|B/Part 2/Sky", "aabcc"),
        ("unknown_1|unknown_2|unknown_Sea|Anonymous_Sea", "abcd"),
    ],
)
def test_works(paths, works):
    given = [text.work for text in found(paths).identities]
    assert [given.index(work) for work in given] == [works.index(work) for work in works]


def test_the_layouts_of_public_corpora(shared, tmp_path):
    for number, case in enumerate(json.loads((shared / "inputs/layouts.json").read_text("utf-8"))):
        root = write(tmp_path / str(number), case["files"])
        corpus = pocherk.load(root)
        if case.get("ambiguous") and set(corpus.authors) != set(case["files"].values()):
            corpus = pocherk.load(root, authors=re.findall('--authors "(.*?)"', corpus.notes[0])[1])
        given = {text.original: text.entry.author for text in corpus.values()}
        files = {path: given[(root / path).read_text("utf-8")] for path in case["files"]}
        assert files == case["files"], case["why"]
        assert len({it.work for it in corpus.entries}) == case.get("works", len(files))
        assert case.get("ambiguous") or not corpus.notes


def test_a_pattern_gives_works_and_columns(tmp_path):
    paths = ["a/Moss/1869 Sea.txt", "a/Moss/1870 Sky.txt", "b/Anon/1871 Sun.txt", "stray.txt"]
    with pytest.warns(pocherk.PocherkWarning, match="no author for 1 text: stray"):
        corpus = pocherk.load(write(tmp_path, paths), authors="{work}/{author}/{year} {title}.txt")
    assert [(it.author, it.work, it.label("year")) for it in corpus.entries] == [
        ("Moss", "a", "1869"),
        ("Moss", "a", "1870"),
        (None, "b", "1871"),
        (None, "stray", None),
    ]
    given = [tmp_path / "a/Moss", tmp_path / "b/Anon"]
    assert pocherk.load(given, authors="{author}/*").authors == ["Moss"]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("{title}", "has no {author}"),
        ("{author}_{title", "stray brace"),
        ("{author}{title}", "nothing between"),
        ("{author} - {title}", "finds no author in: Moss_Sea"),
        ("header", "No file's header"),
        (3, "must be a pattern"),
    ],
)
def test_a_wrong_pattern(pattern, cause):
    with pytest.raises(pocherk.PocherkError, match=cause):
        pocherk.load({"Moss_Sea": "Words."}, authors=pattern)


NOBODY = ["unknown", "Anonymous", "?", "N/A", "[deleted]", "Автор неизвестен", "н/д", "—", "", None]


def test_placeholders_in_cells_and_metadata():
    names = [f"post_{letter}" for letter in "abcdefghijk"]
    frame = pd.DataFrame({"name": names, "author": ["Nan", *NOBODY], "text": names})
    for corpus in (
        pocherk.load(frame),
        pocherk.load(dict(zip(names, names, strict=True)), metadata=frame[["name", "author"]]),
    ):
        assert [it.author for it in corpus.entries] == ["Nan", *[None] * len(NOBODY)]
        assert list(corpus.by("Anonymous")) == ["post_c"]


def test_numbered_rows_are_not_volumes():
    frame = pd.DataFrame({"author": ["A", "B"] * 600, "text": "Hello there"})
    for table in (frame, frame.assign(id=[f"msg_{number}" for number in range(1200)])):
        assert len({entry.work for entry in pocherk.load(table).entries}) == 1200


def test_nobody_is_a_candidate(examples):
    texts = {path.stem: path.read_text("utf-8") for path in (examples / "known").iterdir()}
    known = {name.replace("Gossip", "unknown"): text for name, text in texts.items()}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert pocherk.Attributor().fit(known).authors == ["Chronicler", "Dreamer", "Laconic"]
    assert any("unknown_Market" in str(it.message) for it in caught)


def test_the_line_on_whom_was_found(tmp_path):
    corpus = pocherk.load(
        write(tmp_path / "c", ["Pike/Sea.txt", "Pike/Sky.txt", "Moss_Sun.txt", "x.txt"])
    )
    line = (
        "2 authors, from the subfolders and the file names: Pike (2), Moss (1). No author: 1 text."
    )
    pocherk.index(corpus, tmp_path / "c.pocherk")
    assert corpus.about_authors() == pocherk.load(tmp_path / "c.pocherk").about_authors() == line
    assert corpus.by("Pike").about_authors("ru") == "1 автор, по именам папок: Pike (2)."


@pytest.mark.parametrize(
    "command",
    [
        "check K",
        "cluster K",
        "delta K",
        "delta Q --against K",
        "compare K",
        "zeta Gossip --corpus K",
        "attribute K Q",
        "verify K Q --author Gossip",
        "segment K Q",
        "evaluate K",
        "report K --json",
    ],
)
def test_every_command_says_it_once_and_takes_a_pattern(cli, examples, command):
    paths = {"K": examples / "known", "Q": examples / "questioned/Letter.txt"}
    run = cli(*(paths.get(it, it) for it in command.split()), "--authors", "{author}_*")
    assert run.exit_code == 0, run.stderr
    assert run.stderr.count("4 authors, from the pattern of --authors: Chronicler (4)") == 1


def test_a_pattern_renames_the_authors_of_an_index(tmp_path):
    corpus = pocherk.load(write(tmp_path / "c", ["Moss_Ann_Sea.txt", "Moss_Em_Sea.txt"]))
    pocherk.index(corpus, tmp_path / "c.pocherk")
    renamed = pocherk.load(tmp_path / "c.pocherk", authors="{author}_{author}_{title}")
    assert renamed.authors == ["Moss_Ann", "Moss_Em"]
