"""Results in words, tables, figures, pages and files. Nothing is computed here."""
