"""What a person earns a month, from a passage about that person."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extractors.taiwan.factors.statements import Statement, clause_start, stated
from extractors.taiwan.factors.tense import Tense, Timeline
from extractors.text.dates import parse_year
from extractors.text.numerals import NUMBER, parse_number
from extractors.text.rules import Finding, Rule

_FIGURE = rf"{NUMBER}(?:[餘多][萬千])?"
_LOW = rf"(?P<low>{_FIGURE})[餘多]?元?(?:至|到|[-~～－—]|(?<=\d)(?<!\d\d)、(?=\d{{1,2}}萬))"
_ABOUT = r"(?:[約為係是有僅在共計均各達近：]|平均|大約|大概|將近|實領|金額|不到|未達|原本|新[臺台]幣|（下同）){0,6}"
_PAY = "(?:薪資|薪水|薪俸|工資|收入|所得|薪|入|收|領)"
_YEAR = r"(?:1\d\d|9\d)"

AMOUNT = Rule(
    "income.amount",
    rf"(?<![\d,.])(?:{_LOW})?(?P<high>{_FIGURE})(?:[餘多]?元(?!人民幣|日幣|港幣|美金)|(?<=[萬千])|(?<=,\d{{3}}))",
    ["3萬5,000元", "3至4萬元", "2、3萬元", "40餘萬元"],
    ["110年"],
)
MONTHLY = Rule(
    "income.monthly",
    rf"月(?<!\d月)(?:(?<!個月)|(?<=每個月))(?:平均|均|之|的|可|實領|工作|工讀|打工|可[領得]|經常性|固定){{0,3}}{_PAY}{{1,2}}{_ABOUT}"
    rf"|薪[資水]{_ABOUT}每個?月{_ABOUT}|收入{_ABOUT}每個?月{_ABOUT}",
    ["月薪約", "每月平均收入為", "收入約每月"],
    ["3個月薪資"],
)
PENSION = Rule(
    "income.pension",
    rf"(?:每月[^，；。、\d]{{0,12}}(?:退休金|退休俸|月退|勞退|年金)[^，；。、\d]{{0,4}}|每月可?領[有取]|月退(?:休金|俸)?){_ABOUT}",
    ["每月領有退休金約"],
)
ANNUAL = Rule("income.annual", rf"年(?<![\d去整]年)(?:平均)?{_PAY}{_ABOUT}", ["年薪約"], ["110年收入"])
DAILY = Rule("income.daily", rf"日(?<!\d日)(?:平均)?{_PAY}{{1,2}}{_ABOUT}|收入每日{_ABOUT}", ["日薪", "收入每日"])
YEAR_TOTAL = Rule("income.year_total", rf"所得總額(?<=元[、，]所得總額){_ABOUT}", ["財產總額0元、所得總額為"])
EARNINGS = Rule("income.earnings", rf"(?:薪資|薪水|收入)(?<=[，、]..)約{_ABOUT}", ["從事服務業、收入約"])
TAX_YEAR = Rule(
    "income.tax_year",
    rf"(?<![\d,.])(?P<years>{_YEAR}(?:年度?)?(?:[、及與和至到~～\-－]{_YEAR}(?:年度?)?){{0,5}}|去年)(?<=[年度])"
    r"(?![\d生次出份])(?P<words>(?:[^，；。\d]|，(?=[只僅]有)|\d筆){0,32}+)",
    ["110、111年度所得分別為", "109年至111年均無所得"],
    ["110年3月"],
)
NO_INCOME = Rule(
    "income.none",
    r"(?:無(?<!幾無)|沒有|未有|未申報)(?:任何|其他(?=所得來源)|申報|報稅|課稅|工作及?|薪資|財產[、及與或]?)?(?:所得|收入)(?!損失|減少)"
    r"|無[^，；。]{2,14}財產及所得",
    ["無收入", "查無財產及所得資料"],
    ["無固定收入", "無其他所得"],
)
_INCOME_WORD = re.compile("所得|收入|給付總額|薪資|年薪|利息")
_NOT_INCOME = re.compile(
    "平均|加計|[港民]幣|美[金元]|基本|最低|投保|每月|月薪|月收|損失|營業|消費|財產總額[為約]?$|給付及財產|價值|現值|資料清單|明細"
)
_NOT_OWN_PAY = re.compile("看護|基本[工薪]資|最低[工薪基]|未提出|消費支出")
_PASSIVE = re.compile("利息|股利|營利|租賃|其他所得")
_ALL_THERE_IS = re.compile("[僅只]|薪資")
_EACH_YEAR = re.compile("[均各皆]")
_LIST_GAP = re.compile("[、及與和，約]{1,2}")
_VAGUE = re.compile("[餘多]")
_COLUMN = "monthly_income_twd"
_WORKING_DAYS = 22
# A stated monthly income comes before a yearly one, and that before a day's wage. Tax years rank by the year itself.
_DAILY_RANK, _TAX_RANK, _PAST_RANK, _ANNUAL_RANK, _PENSION_RANK, _MONTHLY_RANK = 1, 2, 3000, 3001, 3002, 3003


class _Pay(NamedTuple):
    rule: Rule
    to_monthly: float
    rank: int
    is_wage: bool
    plausible_twd: range = range(1_000, 2_000_001)


_PAYS = (
    _Pay(MONTHLY, 1, _MONTHLY_RANK, is_wage=True),
    _Pay(PENSION, 1, _PENSION_RANK, is_wage=False),
    _Pay(ANNUAL, 1 / 12, _ANNUAL_RANK, is_wage=False),
    _Pay(YEAR_TOTAL, 1 / 12, _TAX_RANK, is_wage=False),
    _Pay(DAILY, _WORKING_DAYS, _DAILY_RANK, is_wage=True),
    # With no period stated, only a sum that could hardly be a day's or a year's.
    _Pay(EARNINGS, 1, _DAILY_RANK, is_wage=True, plausible_twd=range(10_000, 100_001)),
)


def read_income(text: str, start: int, end: int, timeline: Timeline) -> Iterator[Statement]:
    """Also `employed`, weakly, from a wage. A former salary is passed over."""
    for pay in _PAYS:
        for lead in pay.rule.finditer(text, start, end):
            if (tense := timeline.at(lead.start())) >= Tense.AT_ACCIDENT:
                yield from _pay(text, start, end, lead, pay, tense)
    for match in NO_INCOME.finditer(text, start, end):
        if not timeline.is_supposed(*match.span()):
            yield stated(_COLUMN, 0, NO_INCOME, match)
    if text.find("年", start, end) >= 0:
        yield from _tax_years(text, start, end)


def _pay(text: str, start: int, end: int, lead: re.Match[str], pay: _Pay, tense: Tense) -> Iterator[Statement]:
    written = AMOUNT.match(text, lead.end(), end)
    monthly = round((_amount(written) or 0) * pay.to_monthly) if written else 0
    if not written or monthly not in pay.plausible_twd:
        return
    if _NOT_OWN_PAY.search(text, max(clause_start(text, start, lead.start()) - 20, 0), written.end()):
        return
    finding = Finding(monthly, lead.start(), written.end(), pay.rule.name)
    rank = pay.rank if tense == Tense.NOW else min(pay.rank, _PAST_RANK)
    is_assumed = text.startswith(("計算", "為計算", "為基"), written.end())
    yield Statement(_COLUMN, finding, rank, weak=is_assumed)
    if pay.is_wage and not is_assumed:
        yield Statement("employed", Finding(True, finding.start, finding.end, finding.rule), weak=True)


def _tax_years(text: str, start: int, end: int) -> Iterator[Statement]:
    for match in TAX_YEAR.finditer(text, start, end):
        words = match["words"]
        if not _INCOME_WORD.search(words):
            continue
        years = [parse_year(year) or 0 for year in re.findall(r"\d+", match["years"])] or [0]
        rank = _TAX_RANK + max(years)
        if NO_INCOME.search(words):
            yield stated(_COLUMN, 0, TAX_YEAR, match, rank)
            continue
        amounts = _listed_amounts(text, match.end(), end)
        # One sum for several years is their total, unless it is said to be each year's.
        if not amounts or _NOT_INCOME.search(words) or (len(amounts) < len(years) and not _EACH_YEAR.search(words)):
            continue
        latest = amounts[0] if years[0] > years[-1] else amounts[-1]
        if (amount := _amount(latest)) is not None:
            finding = Finding(round(amount / 12), match.start(), latest.end(), TAX_YEAR.name)
            is_part = bool(_PASSIVE.search(words)) and not _ALL_THERE_IS.search(words)
            yield Statement(_COLUMN, finding, rank, weak=is_part)


def _listed_amounts(text: str, start: int, end: int) -> list[re.Match[str]]:
    amounts = []
    while amount := AMOUNT.match(text, start, end):
        amounts.append(amount)
        if not (gap := _LIST_GAP.match(text, amount.end(), end)):
            break
        start = gap.end()
    return amounts


def _amount(match: re.Match[str]) -> float | None:
    """The sum, or the midpoint of a range, whose lower end may borrow its unit: 3至4萬."""
    high = parse_number(_VAGUE.sub("", match["high"]))
    if not (high and match["low"]):
        return high
    low = parse_number(_VAGUE.sub("", match["low"]))
    if low and low < 1000 <= high:
        low *= 10_000 if high >= 10_000 else 1000
    return (low + high) / 2 if low and low <= high else None
