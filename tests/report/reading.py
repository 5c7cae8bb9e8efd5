"""Reading a report's page as its reader would."""

import base64
import csv
import io

from lxml import html

from pocherk.present.html.page import render


def page_of(report):
    return html.fromstring(render(report))


def words(element):
    return " ".join(element.text_content().split())


def section(page, name):
    return words(page.get_element_by_id(name))


def saved_table(page, name, separator=","):
    (link,) = page.xpath(f"//a[@download='{name}.csv']")
    data = base64.b64decode(link.get("href").partition("base64,")[2])
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
