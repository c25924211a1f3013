"""Numbers, sums and shares as courts write them, in traditional or simplified script: `203萬8,501`, `壹佰貳拾萬`."""

import re
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from extractors.text.rules import Finding, Rule

_SPELLINGS = ["零○〇", "一壹", "二貳贰貮弍兩两", "三參叁参叄", "四肆", "五伍", "六陸陆", "七柒", "八捌", "九玖"]
_DIGITS = {character: value for value, characters in enumerate(_SPELLINGS) for character in characters}
_SMALL_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_LARGE_UNITS = {"萬": 10**4, "万": 10**4, "億": 10**8, "亿": 10**8}
_TO_ARABIC = str.maketrans({**{k: str(v) for k, v in _DIGITS.items()}, "廿": "2十", "卅": "3十", "點": ".", "点": "."})
_UNIT = "".join(_SMALL_UNITS | _LARGE_UNITS)
_TOKEN = re.compile(rf"[\d,.]+|[{_UNIT}]")
_PLAIN = re.compile(r"(?:\d+|\d{1,4}(?:,\d{3})+|\d{1,4},\d{4})(?:\.\d+)?")
_LEADING_ZEROS = re.compile(r"^[0,]+(?=\d)")
_ONE_DIGIT = f"[{''.join(_DIGITS)}點点]"
_RANGE = re.compile(f"(?<!{_ONE_DIGIT})零?(?:一[二兩两]|[二兩两]三|三[四五]|四五|五六|六七|七八|八九)(?!{_ONE_DIGIT})")
_DROPPED_DIGIT = re.compile("[萬万仟][仟佰](?![萬万])")
"""Formal numerals spell out every digit, and old texts have lost 參."""
_LONGEST = 40

_CHINESE = "".join(_DIGITS).replace("○", "").replace("〇", "") + "十拾廿卅"
_ARABIC = r"\d(?:\d|[,.](?=\d)){0,24}+"
NUMBER_OPENERS = f"0-9{_CHINESE}"
_CHINESE_TAIL = rf"零?(?![十拾])[{_CHINESE}](?=[{_UNIT}元])"
NUMBER = (
    rf"(?:(?<!\d){_ARABIC}(?:[{_UNIT}]{{1,2}}+(?:零?{_ARABIC}|{_CHINESE_TAIL})?+){{0,7}}+"
    rf"|[{_CHINESE}](?<![數数幾几]十)[{_CHINESE}{_UNIT}○]{{0,24}}+(?:(?<![{_UNIT}零])0[0{_CHINESE}{_UNIT}]{{0,12}}+)?+"
    rf"(?:(?<=[{_UNIT}零]){_ARABIC}[{_UNIT}]{{0,2}}+){{0,4}}+)"
)
"""A fragment, without groups, for any number that `parse_number` may read."""

SUM = Rule(
    "sum",
    rf"(?P<number>{NUMBER})(?:[餘余多]?[元圓圆]|(?<=[萬万])(?![餘余分人]))",
    ["203萬8,501元", "壹佰貳拾萬元", "慰撫金80萬，", "1.5万元"],
    ["第194條", "萬丹鄉"],
    opens_with=NUMBER_OPENERS,
)
SHARE = Rule(
    "share",
    rf"(?P<percent>{NUMBER})%|(?P<whole>百|千|萬|万|{NUMBER})分之(?P<part>{NUMBER}(?:[點点]{NUMBER})?)"
    rf"|(?P<tenths>{NUMBER})成(?P<half>半|[5五](?!\d))?(?![年立員])",
    ["30%", "百分之三十", "10分之3", "7成", "三成五", "三成半"],
    ["三成年子女"],
    opens_with=NUMBER_OPENERS + "百千萬万",
)


@lru_cache(maxsize=4096)
def parse_number(written: str) -> float | None:
    """The value, or None where it is malformed, masked (`0000000`) or a range (`三四萬`, `兩三`)."""
    if not 0 < len(written) <= _LONGEST or is_range(written) or _DROPPED_DIGIT.search(written):
        return None
    if written.isascii():
        value = _plain(written)
    else:
        value = _with_units(written.translate(_TO_ARABIC), abbreviates=written[-1] in _DIGITS)
    return None if value is None else float(value)


def is_range(written: str) -> bool:
    """Whether it holds neighbouring digits that mean "or", as in `三四萬`."""
    return _RANGE.search(written) is not None


@lru_cache(maxsize=4096)  # a judgment repeats its sums, and several readers meet each
def parse_int(written: str) -> int | None:
    """As `parse_number`, to the nearest whole number."""
    value = parse_number(written)
    return None if value is None else round(value)


def parse_serial(written: str) -> int | None:
    """As `parse_int`, for a part of a date or of a case number, which is never a range: `八九` is 89."""
    return parse_int(written.translate(_TO_ARABIC) if _RANGE.fullmatch(written) else written)


def find_sums(text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[Finding[int]]:
    """The readable sums of money in a span of cleaned text, in whole units."""
    for match in SUM.finditer(text, start, end):
        if (value := parse_int(match["number"])) is not None:
            yield SUM.finding(value, match)


def find_percents(text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[Finding[float]]:
    """Shares in a span of cleaned text, as percentages."""
    for match in SHARE.finditer(text, start, end):
        value = parse_number(match["percent"] or match["part"] or match["tenths"])
        if value is None:
            continue
        if match["tenths"]:
            yield SHARE.finding(value * 10 + (5 if match["half"] else 0), match)
        elif whole := parse_number(match["whole"] or "100"):
            yield SHARE.finding(value * 100 / whole, match)


def _plain(written: str) -> int | Fraction | None:
    if not _PLAIN.fullmatch(written):
        return None
    digits = written.replace(",", "")
    value = Fraction(digits) if "." in digits else int(digits)
    return None if value == 0 and digits.startswith("00") else value


def _with_units(written: str, *, abbreviates: bool) -> int | Fraction | None:
    """Read digits and units. With `abbreviates`, a last lone digit takes the next unit down: 三萬五 is 35,000."""
    tokens = _TOKEN.findall(written)
    if "".join(tokens) != written or written.startswith("00"):
        return None
    total: int | Fraction = 0
    group: int | Fraction = 0
    pending: int | Fraction | None = None
    small_limit, large_limit, last_unit = 10**4, 10**12, 10**_LONGEST
    for token in tokens:
        if unit := _SMALL_UNITS.get(token):
            if unit >= small_limit:
                return None
            group += unit * (1 if pending is None else pending)
            pending, small_limit, last_unit = None, unit, unit
        elif unit := _LARGE_UNITS.get(token, 0):
            if unit >= large_limit:
                return None
            total += unit * ((group + (pending or 0)) or 1)
            group, pending, small_limit, large_limit, last_unit = 0, None, 10**4, unit, unit
        elif (pending := _plain(_LEADING_ZEROS.sub("", token))) is None:
            return None
    if pending is None:
        return total + group
    if pending >= last_unit:
        return None
    if abbreviates and len(tokens) > 1 and len(tokens[-1]) == 1:
        pending *= last_unit // 10
    return total + group + pending
