"""Where a corpus keeps its authors' names: in folders, in file names or in the files' headers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pocherk.reading.file_names import GUESS, is_common_word, look_like_authors, read_file_names
from pocherk.reading.labels import Label, Layout, Naming, comparable, is_placeholder, tidy
from pocherk.reading.works import is_chapter, split_volume

HEADER = "header"
"""What stands for a pattern when the files' own headers are to name the authors."""

# Folders that sort texts by role, format or date, and so name no author and no work.
_ROLE = re.compile(
    r"(?:known|disputed|dubia|questioned|joint|train(?:ing)?|test|dev|primary|secondary|reference"
    r"|corpus|corpora|texts?|data|files|authors|works|txt|plain|fb2|epub|pdf|docx|tei|xml|html"
    r"|level|orig|misc|other|inbox|sent(?:items|mail)?|maildir|корпус|тексты|авторы|произведения"
    r"|известные|спорные|разное|прочее|входящие|отправленные|unknown|неизвестные)"
    r"(?:set|texts|тексты)?\d*"
    r"|(?:1[5-9]|20)\d\d(?:s|е|-\d+)?|(?:\d\d(?:th|st)?|[xvi]+)(?:century|век)"
)
_GENRE = re.compile(
    r"books|novels?|novellas|(?:short)?stories|tales|letters|essays|poems|poetry|verse|prose|plays"
    r"|drama|comedy|comedies|tragedy|tragedies|(?:non)?fiction|journalism|publicism|articles"
    r"|criticism|reviews|diaries|memoirs|speeches|sermons|translations|blogs?|posts|tweets|e?mails?"
    r"|chats|messages|книги|романы|повести|рассказы|сказки|письма|статьи|очерки|эссе|стихи"
    r"|стихотворения|поэмы|поэзия|лирика|проза|пьесы|драма(?:тургия)?|комедии|трагедии"
    r"|публицистика|критика|дневники|мемуары|воспоминания|переводы|посты"
)
_NEARLY_ALL = 0.9

Folders = tuple[str, ...]


def read_layout(labels: Sequence[Label]) -> list[Layout]:
    """The likeliest reading of who wrote what, and then any other that may be the right one."""
    names = _from_file_names(labels)
    readings = _from_paths(labels, names) if any(it.folder for it in labels) else names
    if any(label.header.get("author") for label in labels):
        readings = _with_headers(labels, readings)
    return readings


def from_headers(labels: Sequence[Label]) -> Layout:
    namings = [
        Naming(tidy(it.header.get("author", "")) or None, _header_title(it), "header")
        for it in labels
    ]
    return Layout("header", HEADER, namings)


def title_within(folders: Folders, title: str) -> str:
    """What a file shares with the rest of its work: the book's folder, if it is in one.

    Chapters that lie together are one work, and its title is empty.
    """
    books = [folder for folder in folders if not _sorts(folder)]
    name = books[0] if books else title
    return "" if is_chapter(name) else tidy(name)


@lru_cache(1024)
def _sorts(folder: str) -> bool:
    return _is_genre(folder) or _ROLE.fullmatch(comparable(folder)) is not None


def _is_genre(folder: str) -> bool:
    return _GENRE.fullmatch(comparable(folder)) is not None


def _from_file_names(labels: Sequence[Label]) -> list[Layout]:
    def placed(label: Label, naming: Naming) -> Naming:
        if not is_chapter(naming.title):
            return naming
        return naming._replace(title=title_within(label.folders[::-1], naming.title))

    readings = read_file_names([tidy(label.stem) for label in labels])
    return [it._replace(namings=list(map(placed, labels, it.namings))) for it in readings]


def _from_paths(labels: Sequence[Label], names: list[Layout]) -> list[Layout]:
    named = names[0].namings
    levels = _author_levels(labels, named)
    readings = [_from_folders(labels, depths, named) for depths in levels]
    placed = [
        (label.folders[depth], naming)
        for label, depth, naming in zip(labels, levels[0], named, strict=True)
        if depth < len(label.folders) and not is_placeholder(label.folders[depth])
    ]
    if not placed:
        return names
    if _disagree(placed):
        if _file_names_win(placed):
            return [names[0], readings[0], *names[1:]]
        return [*readings, names[0]]
    if 2 * sum(is_chapter(label.stem) for label in labels) > len(labels):
        readings = [*_from_book_folders(labels, levels[0], readings[0]), *readings]
    return readings


def _author_levels(labels: Sequence[Label], named: Sequence[Naming]) -> list[list[int]]:
    """How deep each file's author's folder lies; and another answer, if there is room for doubt."""
    depths = [_past_sorting(label.folders, 0) for label in labels]
    rivals: list[list[int]] = []
    for _ in range(max(len(label.folders) for label in labels)):
        inner = [_past_sorting(it.folders, at + 1) for it, at in zip(labels, depths, strict=True)]
        nested = {
            row: (label.folders[depths[row]], label.folders[inner[row]])
            for row, label in enumerate(labels)
            if inner[row] < len(label.folders)
            and not is_placeholder(label.folders[depths[row]])
            and not is_chapter(label.folders[inner[row]])
        }
        sure = _shelves(labels, depths, nested, named)
        doubtful = set() if sure else _doubtful_shelves(labels, nested)
        if not (shelves := sure or doubtful):
            break
        deeper = [
            inner[row] if row in nested and nested[row][0] in shelves else depth
            for row, depth in enumerate(depths)
        ]
        if doubtful and not _inner_are_authors(labels, nested):
            return [depths, deeper]
        depths, rivals = deeper, [depths] if doubtful else []
    return [depths, *rivals]


def _past_sorting(folders: Folders, depth: int) -> int:
    """A folder called unknown holds texts by nobody, unless it holds other folders."""
    while depth < len(folders) and _sorts(folders[depth]):
        if depth == len(folders) - 1 and is_placeholder(folders[depth]):
            break
        depth += 1
    return depth


def _shelves(
    labels: Sequence[Label],
    depths: Sequence[int],
    nested: dict[int, tuple[str, str]],
    named: Sequence[Naming],
) -> set[str]:
    """The folders that plainly hold authors' folders, though their names do not say so."""
    placed = [(it.folders, at) for it, at in zip(labels, depths, strict=True) if it.folders[at:]]
    outer = {folders[depth] for folders, depth in placed}
    beside_genres = {it[: at - 1] for it, at in placed if at and _is_genre(it[at - 1])}
    votes: dict[str, list[bool]] = defaultdict(list)
    for row, (shelf, folder) in nested.items():
        label, header = labels[row], labels[row].header.get("author")
        is_like_others = (folder in outer and folder != shelf) or (
            label.folders[: depths[row]] in beside_genres
        )
        # A book's folder may be repeated in its files' names too, but then little else is there.
        is_signed = _agree(folder, header) or (
            _agree(folder, named[row].author)
            and any(map(str.isalpha, {*_words(split_volume(label.stem).base)} - {*_words(folder)}))
        )
        is_authors = _agree(shelf, label.stem) or _agree(shelf, header)
        votes[shelf].append(not is_authors and (is_like_others or is_signed))
    return {shelf for shelf, cast in votes.items() if 2 * sum(cast) > len(cast)}


def _doubtful_shelves(labels: Sequence[Label], nested: dict[int, tuple[str, str]]) -> set[str]:
    """Outer folders that hold several folders each, which may be books or may be authors."""
    pairs = set(nested.values())
    shelves = {shelf for shelf, _ in pairs}
    if 2 * len(nested) <= len(labels) or len(pairs) < 2 * len(shelves):
        return set()
    numbered = (is_chapter(labels[row].stem) or labels[row].stem.isdecimal() for row in nested)
    return set() if 2 * sum(numbered) > len(nested) else shelves


def _inner_are_authors(labels: Sequence[Label], nested: dict[int, tuple[str, str]]) -> bool:
    """One folder around everything is a wrapper. So are those that share out the same names."""
    pairs = set(nested.values())
    outer, inner = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    if len(outer) == 1:
        return len(nested) == len(labels)
    is_shared = 2 * sum(count > 1 for count in inner.values()) > len(inner)
    capitals = [all(name[:1].isupper() for name in level) for level in (outer, inner)]
    if capitals[0] != capitals[1]:
        return capitals[1] and (is_shared or not any(" " in name for name in inner))
    return is_shared and len(inner) > len(outer)


def _from_folders(
    labels: Sequence[Label], depths: Sequence[int], named: Sequence[Naming]
) -> Layout:
    def read(label: Label, depth: int, name: Naming) -> Naming:
        if depth >= len(label.folders):
            return name
        author, *below = label.folders[depth:]
        title = name.title if _agree(author, name.author) else label.stem
        return Naming(
            tidy(author), title_within(() if label.is_row else (*below,), title), "folder"
        )

    usual = Counter(at for it, at in zip(labels, depths, strict=True) if it.folders[at:])
    pattern = "*/" * max(usual, key=usual.__getitem__, default=0) + "{author}/**"
    return Layout("folder", pattern, list(map(read, labels, depths, named)))


def _from_book_folders(
    labels: Sequence[Label], depths: Sequence[int], whole: Layout
) -> list[Layout]:
    """Folders of chapters may be named as files are: Moss_Market, Moss_River."""
    folders = sorted({it.author for it in whole.namings if it.source == "folder" and it.author})
    reading = read_file_names(folders)[0]
    if not (look_like_authors(reading.namings) or " - " in reading.pattern):
        return []
    naming_of = dict(zip(folders, reading.namings, strict=True))
    namings = [
        naming_of[it.author]._replace(source="folder") if it.author in naming_of else it
        for it in whole.namings
    ]
    pattern = whole.pattern.replace("{author}", reading.pattern.replace("title", "work"))
    return [Layout("folder", pattern, namings)]


def _words(name: str) -> list[str]:
    return [comparable(word) for word in re.split(r"[\W_]+", name) if word]


def _agree(folder: str, name: str | None) -> bool:
    """Whether a name repeats its folder's: Leo Tolstoy/Tolstoy_Anna, or anna_moss/am-the_Market."""
    if not name:
        return False
    words, others = _words(folder), _words(name)
    initials = "".join(word[:1] for word in words)
    return (
        comparable(name) == comparable(folder)
        or any(word in others for word in words if len(word) > 2 and not is_common_word(word))
        or (len(words) > 1 and others[:1] == [initials])
    )


def _disagree(placed: Sequence[tuple[str, Naming]]) -> bool:
    """Whether nearly all file names read as Author_Title, and most differ from their folders."""
    plausible = [
        (folder, name) for folder, name in placed if name.author and not is_common_word(name.author)
    ]
    differing = sum(
        not (_agree(it, name.author) or _agree(it, name.title)) for it, name in plausible
    )
    return len(plausible) >= _NEARLY_ALL * len(placed) and 2 * differing > len(placed)


def _file_names_win(placed: Sequence[tuple[str, Naming]]) -> bool:
    folders, authors = {folder for folder, _ in placed}, {it.author or "" for _, it in placed}
    if len(folders) == 1:
        return True
    if len({(folder, it.author) for folder, it in placed}) == len(folders) == len(authors):
        # Both divide the texts alike, so the only question is which are the better names.
        return all(len(author) > 2 and author.isalpha() for author in authors) and (
            look_like_authors([naming for _, naming in placed])
        )
    return look_like_authors([naming for _, naming in placed])


def _header_title(label: Label) -> str:
    return tidy(label.header.get("title") or label.stem)


def _with_headers(labels: Sequence[Label], readings: list[Layout]) -> list[Layout]:
    """Headers speak where paths are silent, and where paths sort the texts by something else."""
    headers, paths = from_headers(labels), readings[0]
    stated = [it.author if not is_placeholder(it.author or "?") else None for it in headers.namings]
    silent = [
        naming.author is None
        or (not is_placeholder(naming.author) and (label.is_row or paths.source == GUESS))
        or (
            (naming.source == "file" and comparable(label.stem) == comparable(header.title))
            and bool(label.header.get("title"))
        )
        for label, naming, header in zip(labels, paths.namings, headers.namings, strict=True)
    ]
    pairs = [
        (naming.author, name)
        for naming, name, is_silent in zip(paths.namings, stated, silent, strict=True)
        if naming.author and name and not is_silent and not is_placeholder(naming.author)
    ]
    # One author keeps one name, though only some of their files have it in the path.
    called = {name: author for author, name in pairs if name}
    namings = [
        header._replace(author=called.get(header.author, header.author))
        if is_silent and header.author
        else naming
        for naming, header, is_silent in zip(paths.namings, headers.namings, silent, strict=True)
    ]
    if not pairs and all(name or not it.author for name, it in zip(stated, namings, strict=True)):
        return [Layout("header", HEADER, namings)]
    filled = paths._replace(namings=namings)
    if not _contradict(pairs):
        return [filled, *readings[1:]]
    if _mixed(pairs) or len({author for author, _ in pairs}) == len(pairs):
        over = [
            header if name and not is_placeholder(naming.author or "x") else naming
            for naming, header, name in zip(namings, headers.namings, stated, strict=True)
        ]
        return [headers._replace(namings=over), paths]
    return [filled, headers]


def _contradict(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether paths and headers, which seldom spell a name alike, divide the texts otherwise."""
    if 2 * sum(_agree(*pair) for pair in pairs) > len(pairs):
        return False
    return _mixed(pairs) or _mixed([(header, path) for path, header in pairs])


def _mixed(pairs: Iterable[tuple[str, str]]) -> bool:
    """Whether most texts are in groups, by the first name, where no second name prevails."""
    groups: dict[str, list[str]] = defaultdict(list)
    for group, name in pairs:
        groups[group].append(name)
    mixed = 0
    for names in groups.values():
        words = Counter(word for name in names for word in set(_words(name)) if len(word) > 2)
        commonest = max([*words.values(), *Counter(names).values()])
        mixed += len(names) * (2 * commonest <= len(names))
    return 2 * mixed > sum(map(len, groups.values()))
