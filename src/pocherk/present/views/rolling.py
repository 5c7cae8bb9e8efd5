"""Rolling Delta for a reader: which known text is nearest where."""

from dataclasses import astuple, fields

import numpy as np

from pocherk.analyses.segmentation.rolling import RollingDistances, Run
from pocherk.core.message import Message
from pocherk.core.result import Table
from pocherk.present.views import View
from pocherk.present.views.distances import MOST_ROWS, title_of
from pocherk.present.views.settings import describe
from pocherk.present.wording import Wording

_FEWEST_NAMED, _MOST_NAMED = 6, 12


def view(result: RollingDistances) -> View:
    runs, names = result.runs, [field.name for field in fields(Run)]
    width = len(names) if len(result.reference) > 1 else names.index("second")
    columns = [Message(f"rolling.columns.{it}") for it in names[:width]]
    rows = [astuple(run)[:width] for run in runs[:MOST_ROWS]]
    parts: View = [
        Message("rolling.heading", text=result.name, windows=_windows(result)),
        Table(title_of(result.settings), columns, rows),
    ]
    if rest := len(runs) - len(rows):
        parts.append(Message("rolling.more", rest=rest))
    return [*parts, Message("rolling.no_verdict")]


def caption(result: RollingDistances, say: Wording) -> str:
    return describe(result.settings, say, Message("rolling.caption", windows=_windows(result)))


def named(result: RollingDistances) -> list[int]:
    """The columns that a figure names. Of many: those most often nearest, then those near."""
    if len(result.reference) <= _MOST_NAMED:
        return [*range(len(result.reference))]
    wins = np.bincount(result.values.argmin(axis=1), minlength=len(result.reference))
    order = np.lexsort([result.values.min(axis=0), -wins])
    return sorted(order[: np.clip(np.count_nonzero(wins), _FEWEST_NAMED, _MOST_NAMED)].tolist())


def _windows(result: RollingDistances) -> Message:
    window, step = result.settings["window"], result.settings["step"]
    return Message("rolling.windows", count=len(result.middles), window=window, step=step)
