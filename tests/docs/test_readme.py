"""Both READMEs lead to every page of the manual, and give the same figures."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
ENGLISH, RUSSIAN = ((ROOT / name).read_text("utf-8") for name in ("README.md", "README.ru.md"))


@pytest.mark.parametrize("readme", [ENGLISH, RUSSIAN], ids=["en", "ru"])
def test_the_index_has_one_row_for_each_page(readme):
    listed = re.findall(r"\(docs/([\w-]+\.md)\) \|$", readme, re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in ROOT.glob("docs/*.md"))


def test_the_figures_and_limits_are_the_same_in_both_languages():
    def numbers(readme, first, last):
        return re.findall(r"\d+(?:[.,]\d+)?", readme[readme.index(first) : readme.index(last)])

    english = [it.replace(",", "") for it in numbers(ENGLISH, "## Figures", "## Manual")]
    russian = [it.replace(",", ".") for it in numbers(RUSSIAN, "## Цифры", "## Руководство")]
    assert english
    assert russian == english
