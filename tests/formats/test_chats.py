"""WhatsApp, Telegram and arrays of records. The messages are model-written."""

import json

import pytest
from formats.helpers import problem_of

import pocherk

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


@pytest.fixture
def read(tmp_path):
    def read(content, name="chat.txt"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_bytes(text.encode())
        return pocherk.load(tmp_path / name)

    return read


def said(corpus):
    return [(text.entry.author, " ".join(text)) for text in corpus.values()]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("stamp", "date"),
    [
        ("15/03/2024, 21:05 - ", "2024-03-15 21:05"),
        ("3/15/24, 9:05\u202fPM - ", "2024-03-15 21:05"),
        ("15/03/24, 12:05 a. m. - ", "2024-03-15 00:05"),
        ("05.03.2024, 21:05 - ", "2024-03-05 21:05"),
        ("5.03.24 г., 9:05 ПП - ", "2024-03-05 21:05"),
        ("05.03.2024,\xa021:05\xa0-\xa0", "2024-03-05 21:05"),
        ("15-03-2024 21.05 - ", "2024-03-15 21:05"),
        ("2024-03-05, 9:05 p.m. - ", "2024-03-05 21:05"),
        ("[15.03.2024, 21:05:07] ", "2024-03-15 21:05:07"),
        ("\u200e[3/15/24, 12:05:07 PM] ", "2024-03-15 12:05:07"),
        ("[2024/3/5 下午9:05:07] ", "2024-03-05 21:05:07"),
    ],
)
def test_styles_of_date(read, stamp, date, line_end):
    chat = f"{stamp}Analyst: Note: two\n\nlines \n{stamp}~\u202fРедактор: да\n"
    corpus = read(chat.replace("\n", line_end))
    assert said(corpus) == [("Analyst", "note two lines"), ("Редактор", "да")]
    assert corpus["chat:1"].original == "Note: two\n\nlines "
    assert {(it.columns["date"], it.typed) for it in corpus.entries} == {(date, True)}


def test_the_order_of_day_and_month_is_never_guessed(read):
    def chat(*dates):
        return read("".join(f"{date}, 10:00 - Analyst: yes\n" for date in dates))

    assert chat("1/2/24", "1/13/24").entries[0].columns["date"] == "2024-01-02 10:00"
    assert chat("5/2/24", "1/3/24").entries[0].columns["date"] == "2024-02-05 10:00"
    unclear = chat("1/2/24", "1/3/24")
    assert unclear.entries[0].columns["date"] == "1/2/24 10:00"
    assert "kept as written" in unclear.notes[0]


@pytest.mark.parametrize(
    ("entry", "own"),
    [
        ("Messages and calls are end-to-end encrypted. Tap to learn more.", ""),
        ('Editor changed the subject to "Plans: May"', ""),
        ("Редактор изменил(-а) тему на «Планы: май»", ""),
        ("Tables: \u200eEditor added Reviewer", ""),
        ("Editor: <Media omitted>", ""),
        ("Editor: <Без медиафайлов>\nвот схема", "вот схема"),
        ("Editor: \u200eimage omitted", ""),
        ("Editor: \u200eизображение отсутствует", ""),
        ("Editor: see this \u200eimage omitted", "see this"),
        ("Editor: \u200e<attached: 0001-PHOTO.jpg>", ""),
        ("Editor: Plan.pdf • \u200e3 pages \u200edocument omitted", ""),
        ("Editor: IMG-20240315-WA0001.jpg (file attached)\nthe chart", "the chart"),
        ("Editor: \u200eПлан.pdf (файл добавлен)\nПлан.pdf", ""),
        ("Editor: This message was deleted", ""),
        ("Editor: Данное сообщение удалено", ""),
        ("Editor:\xa0Вы удалили\xa0данное сообщение ", ""),
        ("Editor: Missed voice call", ""),
        ("Editor: POLL:\nLunch?\nOPTION: Yes (1 vote)", ""),
        ("Editor: location: https://example.org/?q=1,2", ""),
        ("Editor: 👍", ""),
        ("Editor: fixed <This message was edited>", "fixed"),
        ("Editor: @\u2068Senior Analyst\u2069 see https://example.org/a", "see"),
        ("Editor: > their line\nmy answer", "my answer"),
        ("Editor: look\n[14/03, 09:00] Reviewer: their words", "look"),
        ("Editor: I left the image omitted", "i left the image omitted"),
    ],
)
def test_only_what_people_typed_counts(read, entry, own):
    corpus = read(f"15/03/2024, 21:05 - {entry}\n15/03/2024, 21:06 - Analyst: ok\n")
    assert said(corpus) == [("Editor", own)] * bool(own) + [("Analyst", "ok")]
    assert [note[:17] for note in corpus.notes] == ["Skipped 1 message"] * (not own)


@pytest.mark.parametrize(
    "text",
    [
        "15.03.1924, 21:05 - Rain all day.\n16.03.1924, 08:00 - Walked to the mill.\n",
        "2024-03-15 21:05:07 - INFO: started\n2024-03-15 21:05:08 - ERROR: stopped\n",
        "She showed me the screen.\n15/03/2024, 21:05 - Analyst: come at once\nSo I went.",
    ],
)
def test_other_dated_texts_are_no_chats(read, text):
    assert [(it.name, it.typed) for it in read(text).entries] == [("chat", False)]


def post(text, name="Analyst", account="user1", **more):
    sent = {"type": "message", "date": "2024-03-15T21:05:07"}
    return {**sent, "from": name, "from_id": account, "text": text, **more}


CHAT = {
    "name": "Tables",
    "type": "private_group",
    "id": 7,
    "messages": [
        {"type": "service", "actor": "Analyst", "action": "pin_message", "text": ""},
        post(["See ", {"type": "link", "text": "example.org"}, {"type": "bold", "text": " now"}]),
        post([{"type": "blockquote", "text": "their words"}, "\nagreed"], "A. Analyst"),
        post("Their news", forwarded_from=None),
        post("A bot's answer", via_bot="@bot"),
        post("", photo="photos/1.jpg"),
        post([{"type": "pre", "text": "print(x)", "language": ""}, "fails"]),
        post("gone", None, "user2"),
    ],
}


@pytest.mark.parametrize("export", [CHAT, {"about": "", "chats": {"list": [CHAT]}}])
def test_telegram(read, export):
    corpus = read(export, "result.json")
    own = [("Analyst", "see now"), ("Analyst", "agreed"), ("Analyst", "fails"), ("user2", "gone")]
    assert said(corpus) == own
    columns = {"account": "user1", "date": "2024-03-15 21:05:07", "chat": "Tables"}
    assert (corpus.entries[0].columns, corpus.entries[0].typed) == (columns, True)
    assert corpus.notes[0].startswith("Skipped 4 messages")


def test_exports_in_one_folder_are_all_read_and_each_message_is_a_work(tmp_path):
    for folder in (tmp_path / "a", tmp_path / "b"):
        folder.mkdir()
        (folder / "result.json").write_text(json.dumps(CHAT))
        (folder / "_chat.txt").write_text("[15.03.2024, 21:05:07] Analyst: ok\n" * 2)
    (tmp_path / "settings.json").write_text('{"colour": "red"}')
    corpus = pocherk.load(tmp_path)
    assert len({it.work for it in corpus.entries}) == len(corpus) == 12
    assert corpus.authors == ["Analyst", "user2"]


def test_an_array_is_read_as_json_lines_are(read):
    records = [
        {"id": 1.10, "from": "Analyst", "text": "First", "date": "2024"},
        {"id": 2, "from": "Editor", "text": "👍"},
        {"id": 3, "from": "Editor", "text": "Third"},
    ]
    lines = "\n".join(map(json.dumps, records))
    corpus = read(records, "posts.json")
    assert said(corpus) == [("Analyst", "first"), ("Editor", "third")]
    assert corpus.notes == ("Skipped 1 row with no words: 2.",)
    for name in ("posts.jsonl", "posts.json"):
        assert said(read(lines, name)) == said(corpus)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"text": "cut', "cut short"),
        ('{"colour": "red"}', "neither an array of objects"),
        ('["text"]', "neither an array of objects"),
        ('[{"text": "a"}, {"text": ["b"]}]', "record 2"),
        ('{"chats": {"list": []}}', "holds no messages"),
    ],
)
def test_bad_json(content, cause):
    assert cause in problem_of("posts.json", content)


def test_check_takes_short_messages_as_normal(read):
    lines = ["Analyst: ok lol", "Analyst: да", f"Analyst: {'so it goes on and on ' * 2}"] * 100
    corpus = read("".join(f"15.03.2024, 21:05 - {line}\n" for line in [*lines, "Editor: ok lol"]))
    found = {it.kind: it for it in pocherk.check(corpus).findings}
    assert set(found) == {"few-words", "single-work"}
    assert found["few-words"].authors == found["single-work"].authors == ("Editor",)


def test_a_tables_own_column_of_accounts_renames_no_one(read):
    rows = "account,author,text\nshared,Analyst,one\nshared,Editor,two\nshared,,three\n"
    assert [it.author for it in read(rows, "posts.csv").entries] == ["Analyst", "Editor", None]
