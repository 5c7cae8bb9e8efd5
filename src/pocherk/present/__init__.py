"""Results in words, tables, figures, pages and files. Nothing is computed here."""

from pathlib import Path

CATALOGUES = Path(__file__).with_name("catalogues")
LANGUAGES = tuple(sorted(file.stem for file in CATALOGUES.glob("*.toml")))
