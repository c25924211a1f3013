"""A workbook's number with the unit that its format gives it. Rounding and separators are only for show."""

import re
from functools import lru_cache

_BRACKETED = re.compile(r"\[[^\]]*\]|[_*].")
_LITERAL = re.compile(r'"[^"]*"|[\\!].')
_SCALED = re.compile(r'[0#?],+(?![0#?,])|[0#?](?:[\\!]\.|"\.")[0#]')
"""A trailing comma divides by a thousand, and a literal point shifts the digits: `0!.0,"萬"`."""
_UNIT = re.compile(r"[^\x00-\x7f]+(?:/月)?|%|[kmw]", re.IGNORECASE)


def with_unit(number: float, number_format: str = "") -> str:
    factor, unit = factor_and_unit(number_format)
    return f"{number * factor:.15g}{unit}"  # Excel's own precision: 0.30000000000000004 shows as 0.3, and 5.0 as 5.


@lru_cache(maxsize=256)
def factor_and_unit(number_format: str) -> tuple[int, str]:
    """What to multiply the stored number by, and the unit to put after it."""
    sections = _BRACKETED.sub("", number_format[:300]).split(";")
    if any(map(_SCALED.search, sections)):
        return 1, "元"  # It is shown in thousands or 萬 but stored whole, whatever unit the header names.
    if "%" in _LITERAL.sub("", sections[0]):
        return 100, "%"
    ending = re.split(r"[0#?]|General|G/通用格式|G/標準", sections[0])[-1]
    unit = re.sub(r'["\\!\s)]', "", ending)
    return 1, unit if _UNIT.fullmatch(unit) else ""
