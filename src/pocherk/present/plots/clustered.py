"""How the texts of any clustering are named and coloured."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes

from pocherk.analyses.clustering.groups import Clustering
from pocherk.present.plots.frame import caption
from pocherk.present.plots.style import Palette, coloured, short_names
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in
from pocherk.present.views.settings import describe
from pocherk.present.wording import wording_in


@dataclass(frozen=True)
class Shown:
    result: Clustering
    names: list[str]
    labels: list[str | None]
    palette: Palette
    column: str | None
    language: str

    @classmethod
    def of(cls, result: Clustering, colour_by: str | None, language: str) -> "Shown":
        """The groups that were found give the colours if asked to, or if no author is known."""
        names, groups = short_names(result.names), list((result.groups or {}).values())
        no_authors = colour_by == "author" and not any(it.author for it in result.entries)
        if groups:
            names = [f"{name} [{group}]" for name, group in zip(names, groups, strict=True)]
        if groups and (colour_by == "group" or no_authors):
            labels: list[str | None] = [f"[{group}]" for group in groups]
            title = say_in(language, "group", "группа")
            return cls(result, names, labels, Palette.of(labels), title, language)
        return cls(result, names, *coloured(result.entries, colour_by), colour_by, language)

    @property
    def inks(self) -> list[str]:
        return [self.palette.ink(label) for label in self.labels]

    @property
    def titles(self) -> list[str]:
        """The names without the 'Author_' that the legend gives, where they stay unmistakable."""
        pairs = zip(self.names, self.labels, strict=True)
        titles = [
            name.removeprefix(f"{it}_") if it in self.palette.key else name for name, it in pairs
        ]
        times = Counter(titles)
        return [
            title if times[title] == 1 and title[:1].isalnum() else name
            for title, name in zip(titles, self.names, strict=True)
        ]

    def legend(self, ax: Axes, **place: Any) -> None:
        title = None if self.column == "author" else self.column
        self.palette.legend(ax, wording_in(self.language), title, **place)

    def caption(self, ax: Axes, *sentences: str) -> None:
        caption(
            ax,
            describe(self.result.settings, wording_in(self.language), *sentences, self._groups()),
        )

    def _groups(self) -> str:
        if not self.result.groups:
            return ""
        k, ari = self.result.settings["groups"], self.result.ari
        text = say_in(
            self.language, f"In brackets: one of {k} groups", f"В скобках — группа, всего {k}"
        )
        if ari is None:
            return text
        index = say_in(
            self.language,
            "adjusted Rand index against the authors",
            "скорректированный индекс Рэнда относительно авторов",
        )
        return f"{text}; {index} {number(ari, self.language, 3)}"
