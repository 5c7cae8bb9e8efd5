"""The user's own word on how paths name authors and works: ``{author}_-_{title}``."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from pocherk.core.errors import ParameterError, WrongTypeError, listed
from pocherk.core.message import Message
from pocherk.reading.formats import split_name
from pocherk.reading.labels import Label, Layout, Naming, tidy
from pocherk.reading.layouts import HEADER, from_headers, title_within

_FIELD = re.compile(r"(\{[^\W\d]\w*\}|\*\*/?|\*)")
_MOST_FIELDS = 8
_ADVICE = 'Write it as "{author}_{title}" or "{author}/{work}/{title}", with * for any other part.'


@dataclass(frozen=True)
class PathPattern:
    """It matches the end of a path, or with ``**`` all of it below the folder that was given."""

    text: str
    required: bool = True
    """Not so of questioned texts, which need no authors."""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise WrongTypeError(f"authors must be a pattern, not {self.text!r:.60}. {_ADVICE}")
        if self.text == HEADER:
            return
        literals, fields = self._pieces[::2], self._pieces[1::2]
        if "{author}" not in fields or any(brace in "".join(literals) for brace in "{}"):
            problem = "has a stray brace" if "{author}" in fields else "has no {author}"
        elif len(fields) > _MOST_FIELDS:
            problem = f"has more than {_MOST_FIELDS} parts"
        elif any(not gap and it != "**/" for it, gap in zip(fields, literals[1:-1], strict=False)):
            problem = "has two parts with nothing between them"
        else:
            return
        raise ParameterError(f"--authors (authors=) {self.text!r} {problem}. {_ADVICE}")

    def read(self, labels: Sequence[Label]) -> tuple[Layout | None, list[Message]]:
        """None if it fits no text and need not."""
        if self.text == HEADER:
            namings = list(from_headers(labels).namings)
        else:
            namings = [self._naming(it, (*it.folders, it.stem)) for it in labels]
            if "**" not in self.text and not any(naming.author for naming in namings):
                # The folders that were given may themselves be the authors'.
                namings = [self._naming(it, (*_folders_above(it), it.stem)) for it in labels]
        unfit = [it.name for it, naming in zip(labels, namings, strict=True) if not naming.author]
        if len(unfit) == len(labels):
            if not self.required:
                return None, []
            paths = listed(("/".join([*it.folders, it.stem]) for it in labels), 3)
            advice = "No file's header names one." if self.text == HEADER else _ADVICE
            raise ParameterError(
                f"--authors (authors=) {self.text!r} finds no author in: {paths}. {advice}"
            )
        note = Message("authors.unfit", pattern=self.text, count=len(unfit), texts=unfit)
        return Layout("pattern", self.text, namings), [note] if unfit and self.required else []

    def _naming(self, label: Label, parts: Sequence[str]) -> Naming:
        depth = len(parts) if "**" in self.text else "".join(self._pieces).count("/") + 1
        match = self._compiled.fullmatch(tidy("/".join(parts[-depth:])))
        if match is None:
            return Naming(None, tidy(label.stem), "pattern")
        values: dict[str, str] = {}
        fields = self._pieces[1::2]
        for at, (before, field) in enumerate(pairwise(["", *fields])):
            if field.startswith("{"):
                # A field given twice is one value: Moss_Anne.
                gap = self._pieces[2 * at] if before == field else " "
                name, value = field[1:-1], match[at + 1].strip()
                values[name] = values[name] + gap + value if name in values else value
        author, title = values.pop("author"), values.pop("title", label.stem)
        is_below = self.text.endswith("**") and not label.is_row
        below = tuple(match[len(fields)].split("/")[:-1]) if is_below else ()
        return Naming(author, title_within(below, title), "pattern", values)

    @cached_property
    def _pieces(self) -> list[str]:
        """Literal text and fields by turns. An extension says nothing of the author."""
        text = tidy(self.text).replace("\\", "/").removeprefix("./").lstrip("/")
        stem, kind = split_name(text)
        pieces = _FIELD.split(stem if kind else text.removesuffix(".*"))
        return [it.lower() if it.startswith("{") else it for it in pieces]

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        wildcards = {"*": "([^/]*?)", "**": "(.*)", "**/": "((?:[^/]+/)*)"}
        parts = (
            wildcards.get(piece, "([^/]+?)") if at % 2 else re.escape(piece)
            for at, piece in enumerate(self._pieces)
        )
        return re.compile("".join(parts), re.IGNORECASE)


def _folders_above(label: Label) -> tuple[str, ...]:
    is_on_disk = label.path is not None and label.path.exists()  # An index keeps only its name.
    return label.path.absolute().parent.resolve().parts[1:] if label.path and is_on_disk else ()
