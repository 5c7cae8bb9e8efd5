"""Several values of an option as people type them: 100:1000:100, or 0,0.2,0.5."""

import re
from collections.abc import Sequence
from decimal import Decimal

from pocherk.core.errors import ParameterError

_RANGE = re.compile(r"(\d+)[-:](\d+)(?::(\d+))?")
_LIST = re.compile(r"([1-9]\d*|all)(, ?([1-9]\d*|all))+", re.IGNORECASE)
_THOUSANDS = re.compile(r"\d,\d{3}")
_SHARE = r"(0|1|0?\.\d{1,3}|1\.0+)"
_USUAL_STEP, _USUAL_SHARE_STEP = 100, "0.1"


def sizes_in(text: str) -> Sequence[int | str] | None:
    """None if it is no list and no range.

    >>> sizes_in("100, all"), sizes_in("100:300"), sizes_in("1,000")
    ([100, 'all'], range(100, 301, 100), None)
    """
    if _LIST.fullmatch(text) and not _THOUSANDS.fullmatch(text):
        return [int(it) if it.strip().isdecimal() else "all" for it in text.split(",")]
    if not (match := _RANGE.fullmatch(text)):
        return None
    first, last, step = (int(number or _USUAL_STEP) for number in match.groups())
    if not (0 < first <= last and step):
        raise ParameterError(f"--mfw must rise from 1 or more, as 100:1000:100 does; not {text}.")
    return range(first, last + 1, step)


def names_in(text: str) -> list[str]:
    return re.split(r"\s*,\s*", text.lower())


def shares_in(text: str) -> list[float]:
    """One, a list or a range.

    >>> shares_in("0:0.6:0.2"), shares_in("0, 0.5")
    ([0.0, 0.2, 0.4, 0.6], [0.0, 0.5])
    """
    if match := re.fullmatch(f"{_SHARE}[-:]{_SHARE}(?::{_SHARE})?", text):
        first, last, step = (Decimal(it or _USUAL_SHARE_STEP) for it in match.groups())
        if first <= last and step:
            return [float(first + at * step) for at in range(int((last - first) / step) + 1)]
    # To most of Europe, 0,1 is a tenth.
    elif text != "0,1" and re.fullmatch(r"(0|1|0?\.\d+|1\.0+)(, ?(0|1|0?\.\d+|1\.0+))*", text):
        return [float(it) for it in text.split(",")]
    raise ParameterError(
        f"--culling must be a share from 0 to 1, as 0.5 is, or several, as in 0,0.5 or "
        f"0:0.8:0.2; not {text}."
    )
