"""The victim's and the plaintiffs' ages at the accident: as stated, or from a year of birth that is not masked."""

from datetime import date

from extractors.taiwan.factors.statements import Statement, Statements
from extractors.taiwan.factors.subjects import DEATH, Subjects
from extractors.text.dates import YEAR, find_ages, find_dates, parse_year
from extractors.text.rules import Finding, Rule

_EVENT = f"(?:{DEATH}|事故|車禍|事發|案發|受傷|肇事|侵權行為)(?:發生)?之?(?:當?時|際|當[日天]|(?=為|已))"
_ONLY = r"(?:年齡|年紀|高齡|[已為係是年僅滿約甫近逾屆方才剛尚則均之實乃達]){0,6}"

YEARS_OLD = Rule("age.years_old", "歲", ["62歲"])
AGE_AT_EVENT = Rule(
    "age.at_event",
    rf"{_EVENT}(?:（[^（）]{{0,20}}）)?[，、]?(?:(?:原告|被害人)?[🄐-🅩]?_*(?:（[^（）]{{0,12}}）)?){_ONLY}$",
    ["死亡時年僅", "於事故發生時，已年滿"],
)
AGE_OUTRIGHT = Rule(
    "age.outright",
    r"(?:年僅|享年|得年|高齡|正值|(?<!平均)(?<!對應之)年齡[為滿]?|年約|時年|年方|年已|年近|甫滿|[🄐-🄩]_*為|(?P<now>現年|目前為?|現已?為?))約?已?$",
    ["年僅", "現年"],
    ["退休年齡屆至"],
)
FUTURE_AGE = Rule(
    "age.future",
    r"[^，；。、]{0,2}(?:為止|止|起|之?[前後]|退休|強制|以[上下]|結婚)|之?(?:男|女)性",
    ["退休", "之前", "為止"],
)
BORN = Rule(
    "age.born",
    r"年(?:次|間?出?生(?![活效產存])|(?P<month>\d{1,2})月(?:\d{1,2}日)?間?出?生(?![活效產]))|生於(?<![發產先]生於)(?:民國)?(?P<year>\d{2,3})年",
    ["62年次", "62年3月5日出生", "生於62年"],
    ["110年生活費", "發生於110年"],
)
IN_BRACKETS = Rule("age.in_brackets", "[🄐-🄩🄰-🅉🅐-🅩]_*（(?:民國|[男女]，|時年|年僅)?$", ["被害人🄐__（民國"])
BIRTH_YEAR = Rule("age.birth_year", f"{YEAR}$", ["為62"])
TIME_OF_DAY = Rule(
    "age.time_of_day", r"[^，。]{0,8}?\d[時點：]|[，]?[^，。]{0,6}(?:駕駛|騎乘)", ["上午8時許", "，駕駛"]
)
_OLDEST = 110
_NOW_RANK, _BORN_RANK, _OUTRIGHT_RANK, _EVENT_RANK = range(4)


def accident_date(subjects: Subjects) -> date | None:
    """The first date in the plaintiff's account that comes with a time of day or a vehicle."""
    for start, end in subjects.judgment.section_spans("plaintiff", "agreed", "court"):
        for found in find_dates(subjects.text, start, min(end, start + 800)):
            if TIME_OF_DAY.match(subjects.text, found.end):
                return found.value
    return None


def years_until(day: date, year: int, month: str | None) -> int:
    """Whole years from a year, and its month if that is written, to a day."""
    return day.year - year - (int(month or 0) > day.month)


def read_ages(subjects: Subjects) -> Statements:
    text = subjects.text
    for match in subjects.find(YEARS_OLD):
        for age in find_ages(text, max(match.start() - 6, 0), match.end()):
            before = max(age.start - 50, 0)
            if age.end != match.end() or FUTURE_AGE.match(text, age.end) or "退休" in text[age.start - 6 : age.start]:
                continue
            if cue := AGE_AT_EVENT.search(text, before, age.start):
                rule, rank = AGE_AT_EVENT, _EVENT_RANK
            elif cue := AGE_OUTRIGHT.search(text, max(age.start - 8, 0), age.start):
                rule, rank = AGE_OUTRIGHT, _NOW_RANK if cue["now"] else _OUTRIGHT_RANK
            else:
                continue
            # 70餘歲 gives only the decade.
            if not ("餘" in text[age.start : age.end] and age.value % 10 == 0):
                finding = Finding(age.value, cue.start(), age.end, rule.name)
                yield from _age_of_subject(subjects, age.start, finding, rank)
    yield from _from_births(subjects)


def _from_births(subjects: Subjects) -> Statements:
    text = subjects.text
    births = []
    for match in subjects.find(BORN):
        written = match if match["year"] else BIRTH_YEAR.search(text, max(match.start() - 5, 0), match.start())
        if written and (year := parse_year(match["year"] or written[0])):
            births.append((year, written.start(), match))
    if not births or not (accident := accident_date(subjects)):
        return
    for year, start, match in births:
        age = years_until(accident, year, match["month"])
        if 0 <= age <= _OLDEST:
            yield from _age_of_subject(subjects, start, Finding(age, start, match.end(), BORN.name), _BORN_RANK)


def _age_of_subject(subjects: Subjects, offset: int, finding: Finding[int], rank: int) -> Statements:
    """For the first victim or for one plaintiff. What is in brackets after a name is about that person."""
    bracket = IN_BRACKETS.search(subjects.text, max(offset - 14, 0), offset)
    parties = subjects.judgment.named_in(bracket[0]) if bracket else subjects.at(offset).parties
    role = parties[0].role if bracket else subjects.at(offset).role
    age = Statement(f"{role}_age", finding, rank, weak=rank == _NOW_RANK, by_court=subjects.by_court(finding.start))
    if role == "victim" and parties in ((), tuple(subjects.judgment.victims[:1])):
        yield None, age
    elif role == "plaintiff" and len(parties) == 1:
        yield parties[0], age
