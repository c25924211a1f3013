"""The value of a rate as it is written: 月息1分5, 日万分之五, 4倍LPR, 基准利率上浮50%."""

import re
from typing import NamedTuple

from extractors.text.numerals import parse_number
from extractors.text.rules import Rule

_DIGIT = "[一二两三四五六七八九十壹贰叁肆伍陆柒捌玖]"
_FIGURE = rf"(?:\d{{1,3}}(?:\.\d{{1,4}})?|[零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾]{{1,3}}(?:点{_DIGIT}{{1,2}})?)"
STATED_RATE = (
    rf"(?P<percent>{_FIGURE})(?P<sign>[%‰‱]|个(?:百分)?点)|(?P<whole>[百千万])分之(?P<part>{_FIGURE})"
    rf"|(?P<fen>{_FIGURE})(?P<fen_unit>[分毛角])(?![之别期段行钱钟文])(?:(?P<fen_li>[1-9一二三四五六七八九伍半])(?![\d个年月万])厘?)?"
    rf"|(?P<li>{_FIGURE})厘"
)
BANK_RATE = (
    rf"(?:(?P<times_before>{_FIGURE})倍[的于]?[^，；。\d]{{0,16}}?)?"
    r"(?:(?:一年期)?LPR"
    r"|(?:(?<!合)同期|同类|同档|银行|基准|一年期|[贷存]款(?=基准|市场)"
    r"|市场报价)(?:(?![约按支及和的])[^，；。%\d]){0,22}?的?(?:利[率息]|LPR)"
    r"(?![为是]?\d[\d.]*+(?![倍年])))"
    rf"(?:（[^（）]{{1,16}}）)?(?:(?:标准|计算|[的之]){{0,3}}(?P<times>{_FIGURE})倍"
    rf"|(?:标准|的|基础上){{0,3}}(?:上浮|加收|加计)(?P<raised>{_FIGURE})%)?"
)
"""Fragments of rules, whose matches the functions below read."""

PERIOD = Rule(
    "rate_period",
    r"(?:(?<![\d一二三四五六七八九十个半])|(?<=每一)|(?<=每个)|(?<=逾期一))(?:(?P<year>年)|(?P<month>月)"
    r"|(?P<quarter>季)"
    r"|(?P<day>(?<![款诉期清付还效次之当])[日天](?![起止至])))",
    ["年利率", "每个月", "每季度", "每一天", "每逾期一日"],
    ["3月", "之日", "日起"],
)
_END_OF_OTHER_WORDS = re.compile("[，。；%‰]")
_PERCENT_OF = {"%": 1.0, "点": 1.0, "‰": 0.1, "‱": 0.01, "百": 1.0, "千": 0.1, "万": 0.01}
_TIMES_A_YEAR = {"year": 1, "quarter": 4, "month": 12, "day": 360}


class Rate(NamedTuple):
    """One of: percent a year, a multiple of a benchmark, a percentage that is paid once, or a rise of another rate."""

    pct: float = 0.0
    multiple: float | None = None
    benchmark: str | None = None
    """lpr, bank (its lending rate) or deposit."""
    once_pct: float | None = None
    raised_pct: float | None = None


def bank_rate(match: re.Match[str]) -> Rate:
    words = match[0]
    multiple = parse_number(match["times"] or match["times_before"] or "1") or 1.0
    multiple += (parse_number(match["raised"] or "0") or 0) / 100
    benchmark = "lpr" if "LPR" in words or "报价" in words else "deposit" if "存款" in words else "bank"
    return Rate(multiple=multiple, benchmark=benchmark)


def stated_rate(match: re.Match[str]) -> Rate | None:
    """None for a share that is no rate."""
    words, (start, end) = match.string, match.span()
    before = _END_OF_OTHER_WORDS.split(words[max(0, start - 16) : start])[-1]
    value = parse_number(match["percent"] or match["part"] or match["fen"] or match["li"])
    not_money = match["fen_unit"] in ("毛", "角") and "息" not in before and "利" not in before
    if not value or not_money or before.endswith(("×", "*")):
        return None
    if match[0].endswith("点") and before.endswith(("加", "浮", "减")):
        return None  # a margin on another rate
    if before.endswith(("上浮", "加罚", "加收", "加罚息")) and match["sign"] == "%" and value >= 10:
        return Rate(raised_pct=value)
    periods = [*PERIOD.finditer(words, start - len(before), start)]
    if words[end : end + 1] in ("/", "每", "的") or not periods:
        periods += PERIOD.finditer(words, end, end + 2)
    period = periods[-1].lastgroup if periods else "year" if "年期" in before else None
    if match["fen"] or match["li"]:
        tenths = 5 if match["fen_li"] == "半" else parse_number(match["fen_li"] or "0") or 0
        percent = value / 10 if match["li"] else (value + tenths / 10) * (1 if match["fen_unit"] == "分" else 10)
        if period == "day":
            return None  # custom gives 日息一分 no one meaning
        # 一分 is 1% a month, but 10% a year.
        annual = percent * (10 if period == "year" and percent < 4 else _TIMES_A_YEAR[period or "month"])
        return Rate(round(annual, 4))
    percent = value * _PERCENT_OF[(match["sign"] or match["whole"])[-1]]
    if period is None:
        near = before + re.split("[，。；]", words[end : end + 12])[0]
        if "违约金" in near and percent >= 1:
            return Rate(once_pct=percent)
        if before.endswith("的") and not before.endswith("利率的") and "违约金" not in near:
            return None  # a share of some sum
        period = "day" if percent < (1 if "违约金" in near else 0.2) else "month" if percent <= 3 else "year"
    return Rate(round(percent * _TIMES_A_YEAR[period], 4))
