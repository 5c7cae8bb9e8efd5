"""A result as a notebook shows it: its figure, if it has one, above its sentences and tables."""

import base64
import io
from html import escape

from pocherk.core.errors import PocherkError
from pocherk.core.result import Result, Table
from pocherk.present.views import row_texts, view_of
from pocherk.present.wording import Wording, wording_in


def as_html(result: Result, language: str) -> str:
    say = wording_in(language)
    parts = [
        _table(part, say)
        if isinstance(part, Table)
        else f'<p style="white-space:pre-wrap">{escape(say.text(part))}</p>'
        for part in view_of(result)
    ]
    body = _picture(result, language) + "".join(parts)
    # The classes keep MathJax from reading a '$' in a name as the start of a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _picture(result: Result, language: str) -> str:
    if result.figure is None:
        return ""
    from pocherk.present.drawing import write_figure

    image = io.BytesIO()
    try:
        write_figure(result, image, "svg", language=language)
    except PocherkError as error:
        return f"<p>{escape(str(error))}</p>"
    data = base64.b64encode(image.getvalue()).decode()
    return f'<img alt="Figure" style="max-width:100%" src="data:image/svg+xml;base64,{data}">'


def _table(table: Table, say: Wording) -> str:
    head = "".join(f"<th>{escape(say.text(column))}</th>" for column in table.columns)
    body = "".join(
        "<tr>"
        + "".join(
            f'<td style="text-align:{"right" if isinstance(cell, int | float) else "left"}">'
            f"{escape(text)}</td>"
            for cell, text in zip(row, row_texts(table, row, say), strict=True)
        )
        + "</tr>"
        for row in table.rows
    )
    return f"<table><caption>{escape(say.text(table.title))}</caption><tr>{head}</tr>{body}</table>"
