"""A result's figure as an element of the page, so that its names can be searched for."""

import io
import re
from typing import Any, NamedTuple

from lxml import etree
from markupsafe import Markup

from pocherk.core.result import Result
from pocherk.present.drawing import write_figure

_SVG, _HREF = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"
_LONG_DECIMALS = re.compile(r"\d+\.\d{3,}")
_TYPE_SIZE = re.compile(r"font(?:-size)?:[^;]*?([\d.]+)px")
_LEGIBLE_PIXELS = 9
_SPACES = re.compile(r"\s+")


class Drawing(NamedTuple):
    name: str
    svg: Markup
    width: float
    height: float
    """In points."""
    legible_width: float
    """In pixels: where the smallest type can be read."""


def drawing(name: str, result: Result, language: str, **options: Any) -> Drawing:
    """``name`` must be the figure's own: the ids of all the figures share one page."""
    file = io.BytesIO()
    write_figure(result, file, "svg", language=language, **options)
    parser = etree.XMLParser(remove_comments=True, remove_blank_text=True, recover=True)
    root = etree.fromstring(file.getvalue(), parser)
    # A style element would act on the whole page; the root's attributes say the same.
    etree.strip_elements(root, f"{_SVG}metadata", f"{_SVG}style")
    root.attrib.update({"stroke-linejoin": "round", "stroke-linecap": "butt"})
    _localise_ids(root, name)
    _round_places(root)
    etree.cleanup_namespaces(root)
    width, height = map(float, root.get("viewBox", "").split()[2:])
    styles = " ".join(text.get("style", "") for text in root.iter(f"{_SVG}text"))
    smallest = min(map(float, _TYPE_SIZE.findall(styles)), default=_LEGIBLE_PIXELS)
    svg = Markup(etree.tostring(root, encoding="unicode"))
    return Drawing(name, svg, width, height, width * _LEGIBLE_PIXELS / smallest)


def _round_places(root: etree._Element) -> None:
    """Further digits only take room, and vary with the number of cores that did the sums."""
    for element in root.iter():
        for key in ("d", "x", "y"):
            if value := _SPACES.sub(" ", element.get(key, "")):
                element.set(key, _LONG_DECIMALS.sub(lambda it: f"{float(it[0]):.2f}", value))


def _localise_ids(root: etree._Element, name: str) -> None:
    """Keep the ids that are referred to, and number them within this figure."""
    ids: dict[str, str] = {}
    for element in root.iter():
        for key, form in ((_HREF, "#{}"), ("clip-path", "url(#{})")):
            if match := re.fullmatch(r"(?:url\()?#([\w-]+)\)?", element.get(key, "")):
                element.set(key, form.format(ids.setdefault(match[1], f"{name}-{len(ids)}")))
    for element in root.iter():
        if (old := element.attrib.pop("id", "")) in ids:
            element.set("id", ids.pop(str(old)))
