"""Dates in the Republic of China's calendar or the Gregorian one, and ages."""

import sys
from collections.abc import Iterator
from datetime import date

from extractors.text.numerals import parse_serial
from extractors.text.rules import Finding, Rule
from warehouse.schema.ids import ROC_EPOCH

_FIGURE = "[\\d零○OΟ一二三四五六七八九十廿卅百元]"
_ZEROS = str.maketrans("OΟ元", "○○一")
YEAR = rf"(?:(?<!\d)\d{{2,4}}|(?<![零○一二三四五六七八九十百])[一二三四五六七八九]{_FIGURE}{{1,4}})"
"""A fragment, without groups, for the figures before 年."""

DATE = Rule(
    "date",
    rf"(?P<year>{YEAR})(?:年|(?P<dot>[./-]))(?P<month>{_FIGURE}{{1,2}})(?(dot)(?P=dot)|月)"
    rf"(?P<day>{_FIGURE}{{1,3}}+)(?(dot)|[日號号])",
    ["民國113年2月22日", "一一○年一月十三日", "二○一六年十二月三十一日", "2016年3月5号", "2011.8.16"],
    ["113年度"],
)
AGE = Rule(
    "age",
    r"(?<![\d.])(?P<years>\d{1,3}|[一二三四五六七八九十兩两]{1,3})(?:\.\d{1,2})?[餘余足周週]?[歲岁]",
    ["年僅19歲", "六十二歲", "71.5歲"],
)
_OLDEST = 120


def parse_year(written: str) -> int | None:
    """The Gregorian year. Figures under 200 count from the Republic's founding; a masked year (`00`) is None."""
    year = parse_serial(written.translate(_ZEROS))
    if year and year < 200:
        return year + ROC_EPOCH
    return year if year and 1900 <= year < 2200 else None


def find_dates(text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[Finding[date]]:
    """The full dates in a span of cleaned text, but for masked and impossible ones."""
    for match in DATE.finditer(text, start, end):
        year = parse_year(match["year"])
        month, day = (parse_serial(match[part].translate(_ZEROS)) for part in ("month", "day"))
        if year and month and day:
            try:
                yield DATE.finding(date(year, month, day), match)
            except ValueError:
                continue


def find_ages(text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[Finding[int]]:
    """Ages in whole years in a span of cleaned text."""
    for match in AGE.finditer(text, start, end):
        years = parse_serial(match["years"])
        if years is not None and years <= _OLDEST:
            yield AGE.finding(years, match)
