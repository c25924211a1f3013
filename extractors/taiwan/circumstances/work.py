"""Whether a person works and what they earn, from a passage about that person."""

import re
from collections.abc import Iterator
from enum import IntEnum

from extractors.taiwan.circumstances.statements import Statement, clauses, stated
from extractors.text.dates import parse_year
from extractors.text.numerals import NUMBER, parse_number
from extractors.text.rules import Finding, Rule


class _When(IntEnum):
    LATER = -1
    FORMERLY = 0
    AT_ACCIDENT = 1
    NOW = 2


TIME = Rule(
    "work.time",
    r"(?P<accident>(?:事故|車禍|事發|案發|受傷)(?:發生)?之?[前時]|當時)"
    r"|(?P<formerly>曾(?:經|任|擔任|從事|為|在|於|當|做)|原(?:本|先|任|擔任|從事|為|係|在|於|每月|月)|[之以先從]前|過去"
    r"|(?:畢業|退休|入監|入獄|服刑|執行|離職|羈押)前|(?<![目年])前(?:為|任|從事|擔任)|退休當)"
    r"|(?P<later>歲(?:退休年齡)?[以之]?[前後起]|(?<!已)退休之?後|屆齡|將來|未來|日後)"
    r"|目前|現(?![金值場])|迄今|如今|審理時|嗣後",
    ["車禍前", "曾任", "退休前", "目前"],
    ["原告"],
)
_TIMES: dict[str | None, _When] = {"accident": _When.AT_ACCIDENT, "formerly": _When.FORMERLY, "later": _When.LATER}
_NO_JOB = "家管|家庭主[婦夫]|主婦|學生|無|待業|退休"
_TRADES = (
    "司機 駕駛 工程師 作業員 技術員 業務員 公務員 公務人員 職員 店員 員工 人員 會計 教師 老師 護理師 護士 醫師 廚師 師傅 "
    "保全 警察 軍人 工人 技工 粗工 鐵工 木工 水電工 學徒 助理 經理 主管 主任 店長 負責人 保母 看護 服務生 外送員 隊員 "
    "管理師 設計師 研究員 服務員 上班族 站員 農民 漁民 攤販 移工 服務業 餐飲業 製造業 科技業 電子業 營造業 運輸業 自由業 園藝業"
)
JOB = Rule(
    "work.job",
    rf"(?:從事(?!發|故|就業服務)|擔任(?!要保|保證)|職業[為是係乃：]|現職|現任|工作[為是係])(?![為是係]?(?:全職)?(?:{_NO_JOB}))"
    r"(?=[^，；。、])|任職|受[僱雇]|(?<!參與)(?<!公司)經營|自營|開設|創業|務農|業[農商工](?![作程])|從商|擺攤|打[零臨]?工|臨時工|兼職|(?<!行)為業(?![經已據])|[為維]生(?![活計])"
    r"|上班(?![途時])|[在於][^，；。、]{1,14}(?<![無有外法能])(?:工作|服務)(?=[，；。、（等]|$)|(?<![沒未])有(?:正職|正常|正當|固定|穩定|在)?之?工作(?!能力|損失|收入損)"
    rf"|(?:^|(?<=[，、為係是]))[^，；。、之]{{0,10}}(?:{'|'.join(_TRADES.split())})(?=[，；。、（]|$)",
    ["從事餐飲業", "在工廠上班", "為工程師，", "務農", "目前於建設公司工作，"],
    ["從事家管", "現職為家庭主婦", "職業學校畢業"],
)
NO_JOB = Rule(
    "work.no_job",
    r"無(?:職?業|工作(?!能力))|沒有?(?:在外)?(?:工作|上班)|未有?(?:工作|就業)|待業|失業|家管|家庭主[婦夫]|離職(?![申證前])"
    r"|退[休伍役](?![金年前後時俸之當日]|為止)|(?<![小中大])學生(?!證)|[大中小]學生|[在就]學(?!校)|就讀(?![^，；。]{0,12}(?:在職|夜|子女|孩))|在監(?![視理])|服刑(?!前)|入監執行(?!前)|羈押中",
    ["目前無業", "已退休", "就讀國中"],
    ["退休金", "退休年齡"],
)
SUPPOSED = Rule(
    "work.supposed",
    r"無法|不[能宜得]|[應將若倘縱]|是否|未能|[可得難](?:以|從|認|再|請)|歲(?:時|強制|法定|屆齡)?退休|[至屆][^，；]{0,8}退休|退休年齡|強制退休|法定退休"
    r"|未(?:擔任|從事)|[可堪]認|聘|間從事|[仰依]賴|靠|配偶|先生|太太|妻|[父母]親|證明|僱用人|受僱人",
    ["無法從事粗重工作", "至65歲退休"],
)

_FIGURE = rf"{NUMBER}(?:[餘多][萬千])?"
_RANGE = rf"(?:(?P<low>{_FIGURE})[餘多]?元?(?:至|到|[-~～－—]|(?<=\d)(?<!\d\d)、(?=\d{{1,2}}萬)))?"
_AMOUNT = rf"(?<![\d,.]){_RANGE}(?P<high>{_FIGURE})(?:[餘多]?元(?!人民幣)|(?<=[萬千])|(?<=,\d{{3}}))"
_ABOUT = r"(?:[約為係是有僅在共計均各達近約：]|平均|大約|大概|將近|實領|金額|不到|未達|原本|新[臺台]幣|（下同）){0,6}"
_PAY = "(?:薪資|薪水|薪俸|工資|收入|所得|薪|入|領)"
AMOUNT = Rule("income.amount", _AMOUNT, ["3萬5,000元", "3至4萬元", "2、3萬元", "40餘萬元"], ["110年"])
MONTHLY = Rule(
    "income.monthly",
    rf"(?<![\d個])(?:每個?)?月(?:平均|均|之|的|可|實領|工作|固定)*{_PAY}{{1,2}}{_ABOUT}{_AMOUNT}"
    rf"|(?:薪資|薪水|收入){_ABOUT}每個?月{_ABOUT}(?={NUMBER})",
    ["月薪約3萬元", "每月平均收入為25,000元至30,000元", "收入約每月2萬元"],
    ["3個月薪資90,000元"],
)
PENSION = Rule(
    "income.pension",
    rf"(?:每月[^，；。、\d]{{0,8}}(?:退休金|退休俸|月退|勞退|年金)[^，；。、\d]{{0,4}}|每月可?領[有取]?|月退(?:休金|俸)?){_ABOUT}{_AMOUNT}",
    ["每月領有退休金約40,000元"],
)
ANNUAL = Rule("income.annual", rf"(?<![\d去])年(?:平均)?{_PAY}{_ABOUT}{_AMOUNT}", ["年薪約60萬元"], ["110年收入5萬元"])
EARNINGS = Rule(
    "income.earnings",
    rf"(?<=[，、])(?:薪資|薪水|收入)約{_ABOUT}{_AMOUNT}(?=[，；。、（等左]|$)",
    ["從事服務業、收入約35,000元；"],
)
DAILY = Rule("income.daily", rf"(?<!\d)日(?:平均)?{_PAY}{{1,2}}{_ABOUT}{_AMOUNT}", ["日薪1,500元"])
_YEARS = r"(?<![\d,.])(?P<years>(?:1\d\d|9\d)(?:年度?)?(?:[、及與和至到~～\-－](?:1\d\d|9\d)(?:年度?)?){0,5}|去年)(?<=[年度])"
TAX_YEAR = Rule(
    "income.tax_year",
    rf"{_YEARS}(?![\d生次出]|份)(?P<words>(?:[^，；。\d]|，(?=[只僅]有)|\d筆){{0,32}}+)",
    ["110、111年度所得分別為", "109年至111年均無所得"],
    ["110年3月"],
)
NO_INCOME = Rule(
    "income.none",
    r"(?:(?<!幾)無|沒有|未有|未申報)(?:任何|申報|報稅|課稅|工作及?|薪資|財產[、及與或]?)?(?:所得|收入)(?!損失|減少)|無[^，；。]{2,14}財產及所得",
    ["無收入", "查無財產及所得資料"],
    ["無固定收入", "無其他所得"],
)
_INCOME_WORD = re.compile("所得|收入|給付總額|薪資|年薪|利息")
_NOT_INCOME = re.compile(
    "平均|加計|[港民]幣|美[金元]|基本|最低|投保|每月|月薪|月收|損失|營業|消費|財產總額[為約]?$|給付及財產|價值|現值|資料清單|明細"
)
_NOT_OWN_PAY = re.compile("看護|基本[工薪]資|最低[工薪基]|未提出|消費支出")
_PASSIVE = re.compile("利息|股利|營利|租賃|其他所得")
_LIST_GAP = re.compile(r"(?:[、及與和，]|約){1,2}")
_VAGUE = re.compile("[餘多]")
_WORKING_DAYS = 22
_USUAL_MONTHLY_TWD = range(10_000, 100_001)  # for earnings stated without their period
_PLAUSIBLE_MONTHLY_TWD = range(1_000, 2_000_001)
# A stated monthly income comes before a yearly one, and that before a day's wage. Tax years rank by the year itself.
_DAILY_RANK, _PAST_RANK, _TAX_RANK, _ANNUAL_RANK, _PENSION_RANK, _MONTHLY_RANK = 1, 2, 3, 3000, 3001, 3002
_WAGES = (
    (MONTHLY, 1, _MONTHLY_RANK),
    (PENSION, 1, _PENSION_RANK),
    (ANNUAL, 1 / 12, _ANNUAL_RANK),
    (DAILY, _WORKING_DAYS, _DAILY_RANK),
    (EARNINGS, 1, _DAILY_RANK),
)


def read_work(text: str, start: int, end: int) -> Iterator[Statement]:
    """`employed` and `monthly_income_twd`. A former job and its pay are passed over."""
    when = _When.NOW
    for clause_start, clause_end in clauses(text, start, end):
        marks = list(TIME.finditer(text, clause_start, clause_end))
        edges = [clause_start, *(mark.start() for mark in marks), clause_end]
        for mark, left, right in zip([None, *marks], edges, edges[1:], strict=False):
            if mark:
                when = _TIMES.get(mark.lastgroup, _When.NOW)
            if right > left and when != _When.LATER:
                supposition = SUPPOSED.search(text, clause_start, right)
                asserted = max(left, supposition.start()) if supposition else right
                yield from _employment(text, left, asserted, right, when)
                if when != _When.FORMERLY:
                    yield from _wages(text, left, right, when)
                if none := NO_INCOME.search(text, left, asserted):
                    yield stated("monthly_income_twd", 0, NO_INCOME, none)
    yield from _tax_years(text, start, end)


def _employment(text: str, start: int, asserted: int, end: int, when: _When) -> Iterator[Statement]:
    """Paid work beats 學生 or 退休 at the same time, and the present beats the time of the accident.

    What comes after `asserted` is only supposed, or is about someone else.
    """
    idle = NO_JOB.search(text, start, end)
    if idle and idle.start() < asserted:
        studies = "學" in idle[0] or "讀" in idle[0]
        yield stated("employed", False, NO_JOB, idle, -1 if studies else 2 * max(when, _When.AT_ACCIDENT), weak=studies)
    if when != _When.FORMERLY and (job := JOB.search(text, start, end)) and job.end() <= asserted:
        retired_from_it = idle is not None and idle[0].startswith("退") and idle.start() > job.start()
        if not retired_from_it:
            yield stated("employed", True, JOB, job, 2 * when + 1)


def _wages(text: str, start: int, end: int, when: _When) -> Iterator[Statement]:
    if not AMOUNT.search(text, start, end) or _NOT_OWN_PAY.search(text, max(start - 20, 0), end):
        return
    reckoned = "計算" in text[start:end]
    for rule, months, rank in _WAGES:
        for match in rule.finditer(text, start, end):
            written = match if match["high"] else AMOUNT.match(text, match.end(), end)
            amount = written and _amount(written)
            plausible = _USUAL_MONTHLY_TWD if rule is EARNINGS else _PLAUSIBLE_MONTHLY_TWD
            if written and amount and round(amount * months) in plausible:
                finding = Finding(round(amount * months), match.start(), written.end(), rule.name)
                yield Statement(
                    "monthly_income_twd", finding, rank if when == _When.NOW else min(rank, _PAST_RANK), reckoned
                )
                if rule is not PENSION and (rule is not ANNUAL or "薪" in match[0]):
                    yield stated("employed", True, rule, match, weak=True)


def _tax_years(text: str, start: int, end: int) -> Iterator[Statement]:
    for match in TAX_YEAR.finditer(text, start, end):
        words = match["words"]
        if not _INCOME_WORD.search(words):
            continue
        years = [parse_year(year) or 0 for year in re.findall(r"\d+", match["years"])] or [0]
        rank = _TAX_RANK + max(years)
        if NO_INCOME.search(words):
            yield stated("monthly_income_twd", 0, TAX_YEAR, match, rank)
            continue
        amounts = _listed_amounts(text, match.end(), end)
        if not amounts or _NOT_INCOME.search(words.replace("給付總額及財產總額均", "")):
            continue
        # One sum for several years is their total, unless it is said to be each year's.
        if len(amounts) < len(years) and not re.search("[均各皆]", words):
            continue
        latest = amounts[0] if years[0] > years[-1] else amounts[-1]
        if (amount := _amount(latest)) is not None:
            finding = Finding(round(amount / 12), match.start(), latest.end(), TAX_YEAR.name)
            partial = bool(_PASSIVE.search(words)) and not re.search("[僅只]|薪資", words)
            yield Statement("monthly_income_twd", finding, rank, partial)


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
