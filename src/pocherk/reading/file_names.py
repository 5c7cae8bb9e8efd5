"""Authors and titles in file names. The whole listing decides how each name is read."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from pocherk.reading.labels import Layout, Naming, comparable, is_placeholder
from pocherk.reading.works import is_chapter, split_volume

GUESS = "guess"
"""The source of a reading of file names that yields to the files' headers."""

_DASH = re.compile(r"_[-–—]+_|_{2,}| +[-–—]+ +")
_WEAKLY_SEPARATED = {
    "{author} {author} {title}": re.compile(r"([\w-]{2,} \w\.\w\.) (.+)"),
    "{author}. {title}": re.compile(r"(.*?\w\w)\. (.+)"),
    "{author}-{title}": re.compile(r"(\w+)-(.+)"),
}
_NUMBER_IN_FRONT = re.compile(r"[(\[]?\d[\d.:-]*[)\]]?(?:_[-–—]_| [-–—] |_|(?<=[.)\]]) )")
_CODE = re.compile(r"([^\W\d_]{1,6})-?\d{3,}[a-z]?")
# Codes with these letters number people, and not texts.
_PERSON = re.compile(
    r"[aspu]|id|user|author|auth|writer|pupil|subj|spk|anon|person|автор|ученик", re.IGNORECASE
)
# Words that say what kind of text it is, or that begin a title.
_COMMON_WORD = re.compile(
    r"(?:the|an?|on|of|in|to|chapter|part|vol|book|text|doc|document|file|sample|letter|essay|story"
    r"|poem|post|email|mail|msg|message|novel|draft|final|copy|test|train|known|глава|часть|том"
    r"|книга|текст|письмо|рассказ|статья|сочинение|эссе|черновик|копия)[\W\d_]*",
    re.IGNORECASE,
)
# Initials, and words that begin a surname. The second group are also whole names, as Du is.
_PARTICLE = re.compile(
    r"(?:[^\W\d_]\.){1,3}"
    r"|van|von|vom|zu|de|der|den|del|della|des|dos|ter|ten|ibn|st\.?|saint|mc|фон|де|дер|ибн|сен"
    r"|(?P<name>la|le|du|di|da|al|el|ben|bin|mac|ван|ла|ле|дю|ди|да|аль|эль|бен)",
    re.IGNORECASE,
)
# Universal Dependencies names a file for its language and treebank: ru_gsd-ud-dev.
_TREEBANK = re.compile(r"[a-z]{2,3}(?:_[a-z\d]+)?-ud-(?:train|dev|test)(?![a-z])")
_NEARLY_ALL = 0.9

Splitter = Callable[[str], Naming]


def read_file_names(stems: Sequence[str]) -> list[Layout]:
    """The likeliest reading of the names, and then another if it may be the right one.

    >>> names = ["1869_van_Dorn_Market", "1871_van_Dorn_River", "1870_Moss_Winter"]
    >>> [naming.author for naming in read_file_names(names)[0].namings]
    ['van_Dorn', 'van_Dorn', 'Moss']
    """
    fronts = [_NUMBER_IN_FRONT.match(stem) for stem in stems]
    if 2 * sum(map(bool, fronts)) <= len(stems):
        return _without_number(stems)
    rests = [stem[it.end() :] if it else stem for stem, it in zip(stems, fronts, strict=True)]
    gap = Counter(re.sub(r".*\d", "", it[0]) for it in fronts if it).most_common(1)[0][0]
    readings = _without_number(rests)
    if not look_like_authors(readings[0].namings):
        readings = [_reading("{author}", rests, stems, _whole)]
        if not _recur([naming.author for naming in readings[0].namings]):
            return _without_number(stems)
    return [Layout("file", f"*{gap}{it.pattern}", it.namings) for it in readings]


def look_like_authors(namings: Sequence[Naming]) -> bool:
    """An author's name recurs before different titles; the first word of a title seldom does."""
    titles: dict[str | None, set[str]] = defaultdict(set)
    for naming in namings:
        if naming.author and not is_common_word(naming.author):
            title = split_volume(f"{naming.author}_{naming.title}").base
            titles[naming.author].add(comparable(title))
    return 2 * sum(len(titles[naming.author]) > 1 for naming in namings) > len(namings)


def is_common_word(name: str) -> bool:
    return _COMMON_WORD.fullmatch(name) is not None


def _without_number(stems: Sequence[str]) -> list[Layout]:
    plain = _reading("{author}_{title}", stems, stems, _at_underscore(stems))
    if any(map(_DASH.search, stems)):
        dashed = _reading("", stems, stems, _at_dash).namings
        if 2 * sum(naming.author is not None for naming in dashed) > len(stems):
            return _with_dashes(stems, dashed, plain)
        # A few names with a dash follow the others if they are of an author who recurs.
        known = Counter(naming.author for naming in [*plain.namings, *dashed])
        namings = [
            other if own.author is None and known[other.author] > 1 and other.author else own
            for own, other in zip(plain.namings, dashed, strict=True)
        ]
        plain = Layout("file", plain.pattern, namings)
    if not any(naming.author for naming in plain.namings):
        return _at_weak_separator(stems) or [plain]
    if _start_with_codes(stems):
        second = _reading("*_{author}", [it.partition("_")[2] for it in stems], stems, _first_field)
        authors = Counter(naming.author for naming in second.namings if naming.author)
        if 1 < len(authors) < authors.total():
            more = "_*" * all(stem.count("_") > 1 for stem in stems)
            return [Layout(GUESS, second.pattern + more, second.namings), plain]
        return [Layout(GUESS, plain.pattern, plain.namings)]
    return [plain, *_longer_names(stems, plain), *_turned(stems, plain, "_")]


def _at_weak_separator(stems: Sequence[str]) -> list[Layout]:
    """Titles have hyphens and full stops too, so these count only between names that recur."""
    for pattern, name in _WEAKLY_SEPARATED.items():

        def split(stem: str, name: re.Pattern[str] = name) -> Naming:
            found = name.fullmatch(stem)
            return Naming(_whole(found[1]).author, found[2]) if found else Naming(None, stem)

        if any(map(name.fullmatch, stems)):
            reading = _reading(pattern, stems, stems, split)
            if _recur([it.author for it in reading.namings]) and look_like_authors(reading.namings):
                return [Layout(GUESS, reading.pattern, reading.namings)]
    return []


def _with_dashes(stems: Sequence[str], dashed: Sequence[Naming], plain: Layout) -> list[Layout]:
    dash = Counter(found[0] for it in stems if (found := _DASH.search(it))).most_common(1)[0][0]
    pairs = zip(dashed, plain.namings, strict=True)
    reading = Layout("file", f"{{author}}{dash}{{title}}", [a if a.author else b for a, b in pairs])
    heads = [naming.author for naming in dashed if naming.author]
    if " " in dash and 2 * sum("_" in head for head in heads) > len(heads):
        # Gogol_Nos - Revised: one who can type spaces puts an underscore for a reason.
        return [plain, reading] if look_like_authors(reading.namings) else [plain]
    turned = _turned(stems, reading, dash)
    return [*turned, reading]


def _reading(pattern: str, parts: Sequence[str], stems: Sequence[str], split: Splitter) -> Layout:
    """A name whose part gives no author is all title."""
    splits = (Naming(None, part) if _TREEBANK.match(part) else split(part) for part in parts)
    found = zip(splits, stems, strict=True)
    namings = [
        Naming(it.author, it.title or stem, "file")
        if it.author and any(map(str.isalpha, it.author))
        else Naming(it.author if it.author and is_placeholder(it.author) else None, stem, "file")
        for it, stem in found
    ]
    return Layout("file", pattern, namings)


def _whole(name: str) -> Naming:
    return Naming(None if is_common_word(name) or is_chapter(name) else name, "")


def _first_field(name: str) -> Naming:
    author, _, title = name.partition("_")
    return Naming(_whole(author).author, title)


def _at_dash(stem: str) -> Naming:
    author, *rest = _DASH.split(stem, maxsplit=1)
    title = "".join(rest).strip("_ ")
    is_copy = re.fullmatch(r"(?i)(?:copy|копия)[\W\d]*", title)
    if not title or is_copy or is_chapter(author) or (len(author) > 2 and is_common_word(author)):
        return Naming(None, stem)
    return Naming(author.strip("_ "), title)


def _at_underscore(stems: Sequence[str]) -> Splitter:
    """The author is the first field, or the first few if they are one name."""
    pairs = Counter(tuple(stem.split("_")[:2]) for stem in stems)

    def split(stem: str) -> Naming:
        fields = stem.split("_")
        if len(fields) == 1:
            return Naming(stem if is_placeholder(stem) else None, stem)
        size = 2 if is_placeholder("_".join(fields[:2])) else 1
        while size < len(fields) - 1 and (particle := _PARTICLE.fullmatch(fields[size - 1])):
            is_whole_name = particle["name"] and not particle[0].islower() and size == 1
            follows = fields[size]
            if not follows[:1].isalpha() or is_common_word(follows):
                break
            if is_whole_name and pairs[fields[0], follows] == 1:
                break
            size += 1
        author, title = "_".join(fields[:size]).strip(), "_".join(fields[size:]).strip("_- ")
        numbered = len(author) > 2 and is_common_word(author) and author.isalpha()
        if author.casefold() == "the" or is_chapter(stem) or (numbered and title.isdecimal()):
            return Naming(None, stem)
        return Naming(author, title)

    return split


def _start_with_codes(stems: Sequence[str]) -> bool:
    """Whether each name starts with a shelf mark of its own, as FRA00101_Adam does."""
    firsts = [stem.partition("_")[0] for stem in stems]
    codes = {
        it for it in firsts if (code := _CODE.fullmatch(it)) and not _PERSON.fullmatch(code[1])
    }
    return len(codes) >= _NEARLY_ALL * len(stems)


def _longer_names(stems: Sequence[str], plain: Layout) -> list[Layout]:
    """Moss_Anne_Market may be Anne Moss's Market, or a piece of Moss's Anne."""

    def split(stem: str) -> Naming:
        fields = stem.split("_", 2)
        if len(fields) < 3 or not fields[1][:1].isalpha() or is_common_word(fields[1]):
            return Naming(None, stem)
        return Naming("_".join(fields[:2]), fields[2])

    if 2 * sum(stem.count("_") > 1 for stem in stems) <= len(stems):
        return []
    longer = _reading("{author}_{author}_{title}", stems, stems, split)
    pairs = zip(longer.namings, plain.namings, strict=True)
    differ = any(a.author and len(a.author) > len(b.author or "") for a, b in pairs)
    return [longer] if differ and look_like_authors(longer.namings) else []


def _turned(stems: Sequence[str], straight: Layout, separator: str) -> list[Layout]:
    """Title first, if what recurs is the end of the names and not their start."""

    def split(stem: str) -> Naming:
        title, _, author = stem.rpartition(separator)
        return Naming(_whole(author).author if title else None, title)

    if _recur([naming.author for naming in straight.namings], least=1):
        return []
    turned = _reading(f"{{title}}{separator}{{author}}", stems, stems, split)
    return [turned] if _recur([naming.author for naming in turned.namings]) else []


def _recur(names: Sequence[str | None], least: int = 2) -> bool:
    """Whether most texts share their name with another, and there are so many such names."""
    counts = [count for name, count in Counter(names).items() if name and count > 1]
    return len(counts) >= least and 2 * sum(counts) > len(names)
