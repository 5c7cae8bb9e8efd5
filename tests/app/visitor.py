"""Using the app's pages without a browser."""

import io
import re

from lxml import html

from pocherk.app.site import create_site
from pocherk.app.studies import Shelf


class Visitor:
    """A new one on the same folder is the app after a restart."""

    def __init__(self, folder):
        self.folder, self.client = folder, create_site(Shelf(folder)).test_client()

    def get(self, address):
        """The page once its work is done. ``page.address`` is where it was found."""
        return self._settled(self.client.get(address, follow_redirects=True))

    def post(self, address, **fields):
        return self._settled(self.client.post(address, data=fields, follow_redirects=True))

    def drop(self, files, address="/en/studies", **fields):
        sent = [
            (io.BytesIO(it if isinstance(it, bytes) else it.encode()), name)
            for name, it in files.items()
        ]
        return self.post(address, files=sent, **fields)

    def example(self):
        return self.post("/en/example").address

    def _settled(self, response):
        page = html.fromstring(response.text)
        while jobs := page.xpath("//@data-job"):
            while not self.client.get(jobs[0]).json["ended"]:
                pass
            response = self.client.get(response.request.url)
            page = html.fromstring(response.text)
        return Page(response, page)


class Page:
    def __init__(self, response, tree):
        self.status, self.address, self.xpath = (
            response.status_code,
            response.request.path,
            tree.xpath,
        )
        self.text = re.sub(r"\s+", " ", tree.text_content())

    def rows(self):
        """Of the table of texts: each one's author and role."""
        return {
            row.xpath("string(th)"): (
                row.xpath("td/input/@value")[0],
                *row.xpath(".//option[@selected]/@value"),
            )
            for row in self.xpath("//form[@id='rows']//tbody/tr")
        }

    def field(self, label):
        return self.xpath(f"//*[@aria-label='{label}']/@name")[-1]
