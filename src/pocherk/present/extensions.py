"""Which files a result can be saved as. Light, so that a command can check before it works."""

from collections.abc import Iterable

SEPARATORS = {".csv": ",", ".tsv": "\t"}
FIGURES = (".png", ".svg", ".pdf")
OF_SOME_RESULTS = (".txt", ".nwk", ".newick", ".tre", ".gexf", ".html", ".htm")


def extensions_of(has_figure: bool, own: Iterable[str] = ()) -> list[str]:
    return list(dict.fromkeys([*SEPARATORS, ".xlsx", ".json", *own, *(FIGURES * has_figure)]))
