"""Text in which each date, sum, rate and length of time is one mark, so that a rule reads `Ⓓ向原告借款Ⓢ`."""

import re
from bisect import bisect_left
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from extractors.mainland.loans.patterns import rule
from extractors.mainland.rates import BANK_RATE, STATED_RATE, Rate, bank_rate, stated_rate
from extractors.mainland.sums import SPOKEN_SUM_ENDS, is_foreign, parse_sum
from extractors.text.numerals import NUMBER, parse_int

_SMALL = r"[\d一二三四五六七八九十]"
_DATE = (
    r"(?P<dotted>(?:19|20)\d\d[./-]\d\d?[./-]\d\d?(?!\d))[日号]?"
    r"|(?:(?P<year>(?:19|20)\d\d|二[○零][○零一二三][○零一二三四五六七八九])年"
    r"|(?P<same_year>[同当次]年)(?=[\d一二三四五六七八九十年底])"
    rf"|(?=(?:1[012]|0?\d)月|[同当]月\d))(?:(?:(?P<month>{_SMALL}{{1,2}})|[同当])月份?"
    rf"(?:(?P<day>{_SMALL}{{1,3}}+)(?:[日号]|(?![\d万元.,%分个]))|(?P<month_end>[底末]))?|(?P<year_end>年?[底末]))?"
)
_LENGTH = r"(?P<count>\d{1,3}|[一二两三四五六七八九十壹贰叁陆半]{1,3})(?P<unit>周?年半?|个?月|[天日])(?![利息])"
_SUM = (
    rf"(?P<sum>{NUMBER})(?:(?P<roughly>[余多]万?)?[元圆块]整?|(?<=万)(?![分余多])"
    rf"|(?<=\d{{3}})(?<![号第]\d{{3}})(?=[，。；及（的给\n]|利息|本金|$)|{SPOKEN_SUM_ENDS})"
)
FIGURE = rule(
    "loan_figure",
    r"(?=[\d一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾半百千万同当次银基贷存市L])(?<![\dX×*.第])"
    rf"(?:(?P<date>{_DATE})|(?P<bank>{BANK_RATE})|(?P<stated>{STATED_RATE})|{_SUM}|{_LENGTH})",
    "2019.3.1 2019年3月1日 二○一九年三月一日 同年5月底 3月1日 同月5日 2019年3月1向 2019年底 5万余元 借款5万， "
    "三个点 2个百分点 九万四， 9万4， 六千的 5000给 5000利息 5000本金 借款5000 借款5000， 12个月 两年 三十天 月息1分5 "
    "月息八厘 15‰ 万分之五 12月1日 贷款基准利率 存款市场利率 同期LPR "
    "银行利率标准计算的四倍 银行利率标准的基础上上浮50% 同期贷款利率的四倍 4倍LPR 基准利率上浮50% "
    "一年期贷款市场报价利率 银行利息 百分之一点五",
    "第200条 分期",
)
_MARK = re.compile("[ⒹⓈⓇⓁ]")
_CLAUSE_END = re.compile("[，。；？?！\n]")
_RANGE_OPENERS = {f"{figure}、" for figure in "一二两三四五六七八"}
_LARGEST_SUM = 10**12
_LONGEST_QUOTE = 120


class Day(NamedTuple):
    year: int | None
    month: int | None
    exact: date | None
    """None where only the year or the month is named."""
    at_end: bool = False
    """It names the end of its month."""


class Length(NamedTuple):
    months: int
    days: int

    def after(self, day: date) -> date:
        year, month = divmod(day.year * 12 + day.month - 1 + self.months, 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1])) + timedelta(self.days)


Figure = Day | Length | Rate | int | None
_NO_DAY = Day(None, None, None)


@dataclass(slots=True)
class Marked:
    """Ⓓ is a date, Ⓢ a sum, Ⓡ a rate and Ⓛ a length of time. Each is looked up by its offset in `text`."""

    text: str
    figures: dict[int, Figure]
    written: dict[int, str]
    _clause_ends: list[int]

    def day(self, at: int) -> date | None:
        figure = self.figures.get(at)
        return figure.exact if isinstance(figure, Day) else None

    def deadline(self, at: int, *, whole_month: bool = True) -> date | None:
        """As `day`, but the end of a month is its last day; so is a bare month, unless the time runs out before it."""
        figure = self.figures.get(at)
        if not isinstance(figure, Day):
            return None
        bare = whole_month and "前" not in self.text[at : at + 3]
        if figure.year and figure.month and not figure.exact and (figure.at_end or bare):
            return date(figure.year, figure.month, monthrange(figure.year, figure.month)[1])
        return figure.exact

    def month_start(self, at: int) -> date | None:
        figure = self.figures.get(at)
        if isinstance(figure, Day) and figure.year and figure.month and not figure.at_end:
            return date(figure.year, figure.month, 1)
        return None

    def sum(self, at: int) -> int | None:
        figure = self.figures.get(at)
        return figure if isinstance(figure, int) else None

    def rate(self, at: int) -> Rate | None:
        figure = self.figures.get(at)
        return figure if isinstance(figure, Rate) else None

    def length(self, at: int) -> Length | None:
        figure = self.figures.get(at)
        return figure if isinstance(figure, Length) else None

    def clause(self, at: int) -> tuple[int, int]:
        """The span of the clause around an offset, cut short where it runs on and on."""
        index = bisect_left(self._clause_ends, at)
        start = self._clause_ends[index - 1] + 1 if index else 0
        end = self._clause_ends[index] if index < len(self._clause_ends) else len(self.text)
        if end - start <= _LONGEST_QUOTE and start <= at <= end:
            return start, end
        return max(start, at - _LONGEST_QUOTE), min(end, at + _LONGEST_QUOTE)

    def lead(self, at: int) -> str:
        """The clause up to an offset."""
        return self.text[self.clause(at)[0] : at]

    def around(self, at: int) -> str:
        start, end = self.clause(at)
        return self.text[start:end]

    def sentence_to(self, at: int) -> str:
        return self.text[self.sentence_start(at) : at]

    def passage_to(self, at: int) -> str:
        """The sentence up to an offset, with the items before it where they are a list of terms: 约定：…；…."""
        earliest = max(0, at - 3 * _LONGEST_QUOTE)
        passage = self.text[max(earliest, *(self.text.rfind(stop, earliest, at) + 1 for stop in "。\n")) : at]
        return passage if "：" in passage else self.sentence_to(at)

    def sentence_start(self, at: int) -> int:
        earliest = max(0, at - _LONGEST_QUOTE)
        for stop in "。；\n":
            earliest = self.text.rfind(stop, earliest, at) + 1 or earliest
        return earliest

    def quote(self, start: int, end: int) -> str:
        """The clauses that a span touches, as they were written."""
        start, end = self.clause(start)[0], self.clause(max(start, end - 1))[1]
        return _MARK.sub(lambda sign: self.written[start + sign.start()], self.text[start:end])


def mark(words: str) -> Marked:
    for sign in "ⒹⓈⓇⓁ":
        words = words.replace(sign, " ")
    pieces: list[str] = []
    figures: dict[int, Figure] = {}
    written: dict[int, str] = {}
    read = offset = 0
    last = _NO_DAY
    for match in FIGURE.finditer(words):
        figure: Figure
        if match["date"] is not None:
            if not match["date"]:
                continue
            sign, figure = "Ⓓ", (last := _day(match, last))
        elif match["sum"]:
            value = parse_sum(match["sum"])
            sign, figure = "Ⓢ", value if value and value < _LARGEST_SUM and not _is_inexact(match) else None
        elif match["count"]:
            sign, figure = "Ⓛ", _length(match["count"], match["unit"])
        else:
            sign, figure = "Ⓡ", bank_rate(match) if match["bank"] else stated_rate(match)
        before = words[read : match.start()]
        offset += len(before)
        pieces += before, sign
        figures[offset], written[offset] = figure, match[0]
        read, offset = match.end(), offset + 1
    text = "".join(pieces) + words[read:]
    return Marked(text, figures, written, list(map(re.Match.start, _CLAUSE_END.finditer(text))))


def _is_inexact(match: re.Match[str]) -> bool:
    """Whether a sum is no exact number of yuan: 5万余元, 三、四十万元, 港币5万元."""
    before = match.string[max(0, match.start() - 2) : match.start()]
    foreign = is_foreign(match.string, *match.span())
    return bool(match["roughly"]) or foreign or (before in _RANGE_OPENERS and not match[0][0].isdigit())


def _day(match: re.Match[str], last: Day) -> Day:
    """A date that names no year takes that of the one before."""
    year: int | None
    month: int | None
    day: int | None
    if match["dotted"]:
        year, month, day = map(int, re.split("[./-]", match["dotted"]))
    else:
        year = parse_int(match["year"]) if match["year"] else last.year and last.year + (match["same_year"] == "次年")
        month = parse_int(match["month"]) if match["month"] else last.month if "月" in match[0] else None
        day = parse_int(match["day"]) if match["day"] else None
        if match["year_end"]:
            month = 12
    if not (year and month and 1 <= month <= 12):
        return Day(year, None, None)
    exact = date(year, month, day) if day and (day <= 28 or day <= monthrange(year, month)[1]) else None
    return Day(year, month, exact, bool(match["month_end"] or match["year_end"]))


def _length(count: str, unit: str) -> Length | None:
    if count == "半":
        return Length(6, 0) if "年" in unit else Length(0, 15)
    if not (number := parse_int(count)):
        return None
    if "年" in unit:
        return Length(number * 12 + 6 * unit.endswith("半"), 0)
    return Length(number, 0) if "月" in unit else Length(0, number)
