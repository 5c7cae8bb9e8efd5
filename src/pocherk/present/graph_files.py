"""Trees and networks in the formats that other programs read."""

from lxml import etree
from lxml.builder import ElementMaker  # type: ignore[import-not-found]

from pocherk.analyses.clustering.consensus import Consensus
from pocherk.analyses.clustering.dendrogram import Dendrogram
from pocherk.analyses.clustering.network import Network
from pocherk.present.terminal import printable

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
