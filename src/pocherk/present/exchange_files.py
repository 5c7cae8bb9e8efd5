"""Results in the formats of other programs: Newick trees, Gephi's GEXF and stylo's tables."""

from collections.abc import Iterable, Iterator

from lxml import etree
from lxml.builder import ElementMaker  # type: ignore[import-not-found]

from pocherk.analyses.clustering.maps import Network
from pocherk.analyses.clustering.trees import Consensus, Dendrogram
from pocherk.analyses.distances import Distances
from pocherk.analyses.word_tables import UnitList, WordTable
from pocherk.core.arrays import Floats
from pocherk.present.wording import printable

_GEXF = "http://www.gexf.net/1.2draft"


def newick(result: Dendrogram | Consensus) -> str:
    return result.newick + "\n"


def gexf(result: Network) -> str:
    """For Gephi: the edges, and each text's author, work, metadata and group."""
    tag = ElementMaker(namespace=_GEXF, nsmap={None: _GEXF})
    groups = result.groups or {}
    cells = [
        {**entry.columns, "author": entry.author, "work": entry.work}
        | ({"group": str(groups[entry.name])} if groups else {})
        for entry in result.entries
    ]
    titles = dict.fromkeys(title for row in cells for title in row)
    ids = {title: str(at) for at, title in enumerate(titles)}
    columns = [tag.attribute(id=at, title=printable(it), type="string") for it, at in ids.items()]
    nodes = []
    for row, name in enumerate(result.names):
        known = {ids[title]: value for title, value in cells[row].items() if value}
        values = [tag.attvalue({"for": at}, value=printable(it)) for at, it in known.items()]
        nodes.append(tag.node(tag.attvalues(*values), id=str(row), label=printable(name)))
    edges = [
        tag.edge(id=str(at), source=str(a), target=str(b), weight=str(weight))
        for at, (a, b, weight) in enumerate(result.edges)
    ]
    parts = tag.attributes({"class": "node"}, *columns), tag.nodes(*nodes), tag.edges(*edges)
    root = tag.gexf(tag.graph(*parts, defaultedgetype="undirected"), version="1.2")
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True).decode()


def frequency_table(result: WordTable) -> Iterator[str]:
    """Words in rows and texts in columns; frequencies as percentages."""
    values = result.values.T if result.is_standardised else 100 * result.values.T
    return _quoted_table(result.table.words, result.table.names, values)


def distance_table(result: Distances) -> Iterator[str]:
    rows, columns = ([entry.name for entry in side] for side in (result.rows, result.columns))
    return _quoted_table(rows, columns, result.values)


def unit_lines(result: UnitList) -> Iterator[str]:
    return result.lines()


def _quoted_table(rows: Iterable[str], columns: Iterable[str], values: Floats) -> Iterator[str]:
    yield " ".join(map(_quoted, columns)) + "\n"
    for name, row in zip(rows, values, strict=True):
        yield " ".join([_quoted(name), *map(repr, row.tolist())]) + "\n"


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '\\"') + '"'
