"""Mail: the sender's own words, and who the sender is. The messages are model-written."""

import mailbox
from email.message import EmailMessage

import pytest
from formats.helpers import problem_of

import pocherk

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")

OWN = "The figures look fine to me"
OTHER = "Could you check the table"
HEAD = "From: Analyst <analyst@example.org>\nDate: Mon, 04 May 2020 09:30:00 +0300\n"


def letter(body, sender="Analyst <analyst@example.org>", **content):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Date"] = sender, "Re: table", "4 May 2020 09:30 +0300"
    mail.set_content(body, **content)
    return mail


@pytest.fixture
def read(tmp_path):
    def read(content, name="letter.eml"):
        (tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else bytes(content)
        )
        return pocherk.load(tmp_path / name)

    return read


def words(corpus):
    return [" ".join(text) for text in corpus.values()]


def test_a_message_has_its_sender_and_date(read):
    (entry,) = read(letter(OWN)).entries
    assert (entry.name, entry.author, entry.typed) == ("letter", "Analyst", True)
    assert entry.columns == {"account": "analyst@example.org", "date": "2020-05-04 09:30:00+03:00"}


@pytest.mark.parametrize(
    "body",
    [
        f"{OWN}\n\nOn Mon, 4 May 2020 at 09:00, Editor <editor@example.org> wrote:\n> {OTHER}",
        f"{OWN}\n\nOn Mon, 4 May 2020 at 09:00, Editor <\neditor@example.org> wrote:\n\n> {OTHER}",
        f"{OWN}\nOn Mon, 4 May 2020 at 09:00, Editor <editor@example.org>\nwrote:\n> {OTHER}",
        f"Editor wrote:\n> {OTHER}\n>> again\n\nThe figures look\n> {OTHER}\nfine to me",
        f"On 4 May 2020 at 09:00, Editor <e@example.org> wrote:\n| {OTHER}\n|\n| | and\n\n{OWN}",
        f"Editor wrote:\n |{OTHER}\nThe figures look\n| > {OTHER}\nfine to me",
        f"Editor wrote:\n ED> {OTHER}\n ИП>> again\n\n{OWN}",
        f"{OWN}\n\nOn Monday, May 4, 2020, 9:00 AM, Editor wrote:\n\n{OTHER}",
        f"{OWN}\n\nпн, 4 мая 2020 г. в 09:00, Редактор <editor@example.org>:\n\n> {OTHER}",
        f'{OWN}\n\n04.05.2020, 09:00, "Редактор" <editor@example.org>:\n{OTHER}',
        f"{OWN}\n\n04.05.2020 9:00, Редактор пишет:\n> {OTHER}",
        f"{OWN}\n\n-----Original Message-----\nFrom: Editor\n\n{OTHER}",
        f"{OWN}\n\n{'_' * 32}\nFrom: Editor\nSent: Monday\nTo: Analyst\nSubject: table\n\n{OTHER}",
        f"{OWN}\n\nОт: Редактор\nОтправлено: 4 мая\nКому: Аналитик\n\n{OTHER}",
        f"{OWN}\n\n---------- Forwarded message ---------\nFrom: Editor\n\n{OTHER}",
        f"{OWN}\n\n-------- Пересылаемое сообщение --------\n{OTHER}",
        f"{OWN}\n\n{'-' * 16}\nКому: Аналитик;\nТема: таблица;\n{OTHER}",
        f"{OWN}\n\nEditor on 05/04/2020 09:00:00 AM\nTo: Analyst\ncc:\nSubject: table\n\n{OTHER}",
        f"{OWN}\n\n\tEditor\n\t05/04/2020 09:00 AM\n\t\n\t To: Analyst\n\t cc: \n\n{OTHER}",
        f"{OWN}\n\nBegin forwarded message:\n\n{OTHER}",
        f"{OWN}\n-- \nAnalyst\nDepartment of Tables",
        f"{OWN}\n\n--\nAnalyst\n\nEditor wrote:\n> {OTHER}",
        f"{OWN}\n\nSent from my iPhone",
        f"{OWN}\n--   \n\nAnalyst",
        f"{OWN}\n\nОтправлено с iPhone",
        "The figures<https://example.org/a?b=c> look [image: chart.png] fine to me www.example.org",
    ],
)
def test_only_the_senders_words_count(read, body):
    assert words(read(letter(body))) == [OWN.lower()]


@pytest.mark.parametrize(
    "body",
    [
        "In 1880 the critic wrote:\nnothing at all",
        "Here is what you said:\n> quoted\nand I agree",
        "My table:\n| pens | two |\n| ink | none |\n|x| is small",
        "He put <in\nbrackets> a word",
        "First part\n--\n\nSecond part",
        "From: the start\nwe went on",
        "On Monday at 9:00 we need these:\npens",
    ],
)
def test_sentences_that_resemble_a_programs_stay(read, body):
    own = pocherk.load({"own": body.replace("> quoted", "")})
    assert words(read(letter(body))) == words(own)


@pytest.mark.parametrize("charset", ["utf-8", "koi8-r", "windows-1251"])
@pytest.mark.parametrize("cte", ["8bit", "base64", "quoted-printable"])
def test_encodings_leave_the_text_as_typed(read, charset, cte):
    body = "Всё сходится ,  спасибо. " * 8 + "Да"
    corpus = read(letter(body, "Аналитик <analyst@example.org>", charset=charset, cte=cte))
    assert (corpus["letter"].original, corpus.authors) == (body, ["Аналитик"])


def test_a_name_in_the_bodys_own_encoding(read):
    source = "From: Аналитик <a@example.org>\nContent-Type: text/plain; charset=koi8-r\n\nДа"
    assert read(source.encode("koi8-r")).authors == ["Аналитик"]


@pytest.mark.parametrize(
    ("declared", "text"),
    [
        ("", "One \nline.\n From here"),
        ("; format=flowed", "One line.\nFrom here"),
        ("; format=Flowed; DelSp=yes", "Oneline.\nFrom here"),
    ],
)
def test_wrapping_is_undone_where_it_is_declared(read, declared, text):
    source = f"{HEAD}Content-Type: text/plain{declared}\n\nOne \nline.\n From here\n"
    assert read(source.replace("\n", "\r\n"))["letter"].original == text


@pytest.mark.parametrize(
    "rest",
    [
        f'<div class="gmail_quote"><div class="gmail_attr">Editor:</div><p>{OTHER}</p></div>',
        f'<div>On 4 May 2020, Editor wrote:</div><blockquote type="cite">{OTHER}</blockquote>',
        '<div class="gmail_signature">Analyst<br>Department of Tables</div>',
        f"<hr><div><b>From:</b> Editor<br><b>Sent:</b> Monday<br><b>To:</b> Analyst</div>{OTHER}",
        f'<style>p {{color: red}}</style><div style="display:none">{OTHER}</div>',
    ],
)
def test_html_alone(read, rest):
    own = "<div>The fig<b>ures</b>&nbsp; look</div>\n<div>fine<br><br>to\nme</div>"
    corpus = read(letter(own + rest, subtype="html"))
    assert words(corpus) == [OWN.lower()]
    assert corpus["letter"].original.startswith("The figures  look\nfine\n\nto me")


def test_alternatives_count_once_and_attachments_never(read):
    mail = letter(OWN)
    mail.add_alternative(f"<p>{OWN}</p>", subtype="html")
    mail.add_attachment(OTHER, filename="notes.txt")
    mail.add_attachment(letter(OTHER, "editor@example.org"))
    assert words(read(mail)) == [OWN.lower()]


@pytest.mark.parametrize("name", ["box.mbox", "box", "box.txt"])
def test_a_mailbox(tmp_path, name):
    box = mailbox.mbox(tmp_path / name)
    box.add(letter("First\nFrom here on\nNote: all is well"))
    box.add(letter("> only a quotation"))
    box.add(letter("Second", '"Analyst, Senior" <Analyst+lists@EXAMPLE.org>'))
    box.add(letter("Third"))
    box.add(letter("Fourth", "editor@example.org"))
    box.close()
    corpus = pocherk.load(tmp_path / name)
    assert words(corpus) == ["first from here on note all is well", "second", "third", "fourth"]
    assert list(corpus) == ["box:1", "box:3", "box:4", "box:5"]
    assert [it.work for it in corpus.entries] == list(corpus)
    assert [it.author for it in corpus.entries] == ["Analyst"] * 3 + ["editor@example.org"]
    assert corpus.notes[0].startswith("Skipped 1 message with no words")
    assert "Analyst = Analyst, Senior" in corpus.notes[1]


def test_senders_are_told_apart_across_files(tmp_path):
    senders = [
        "Analyst <analyst@example.org>",
        "analyst@example.org",
        "Analyst <other@example.org>",
        "Editor via Tables <list@example.org>",
        "Reviewer via Tables <list@example.org>",
    ]
    for number, sender in enumerate(senders):
        (tmp_path / f"Re_part {number}.eml").write_bytes(bytes(letter(OWN, sender)))
    entries = pocherk.load(tmp_path).entries
    assert [it.author for it in entries] == [
        *["Analyst <analyst@example.org>"] * 2,
        *["Analyst <other@example.org>", "Editor", "Reviewer"],
    ]
    assert len({it.work for it in entries}) == 5


def test_metadata_can_make_two_accounts_one_author(tmp_path):
    box = mailbox.mbox(tmp_path / "box.mbox")
    for address in ("work", "home", "work", "other"):
        box.add(letter(OWN, f"Analyst <{address}@example.org>"))
    box.close()
    table = tmp_path / "senders.csv"
    table.write_text("account,author\nwork@example.org,Analyst\nHome@example.org,Analyst\n")
    entries = pocherk.load(tmp_path / "box.mbox", metadata=table).entries
    assert [it.author for it in entries] == ["Analyst"] * 3 + ["Analyst <other@example.org>"]
    assert len({it.work for it in entries}) == 4


def test_one_damaged_message_does_not_close_a_mailbox(read):
    line = "From analyst@example.org Mon May  4 09:30:00 2020\n"
    broken = f"{HEAD}Content-Type: multipart/mixed; boundary=x\n\n{OTHER}\n\n"
    corpus = read(f"{line}{broken}{line}{HEAD}\n{OWN}\n", "box.mbox")
    assert words(corpus) == [OWN.lower()]
    assert "damaged" in corpus.notes[0]
    assert "cut short" in problem_of("letter.eml", broken)


def test_what_is_not_mail_or_has_no_words_is_refused(read):
    assert "no From header" in problem_of("letter.eml", OWN)
    with pytest.raises(pocherk.PocherkError, match="no words of a sender's"):
        read(letter(f"> {OTHER}"))
