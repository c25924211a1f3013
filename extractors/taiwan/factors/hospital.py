"""Days in hospital and operations, which judgments mostly give as dates quoted from a medical certificate."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta

from extractors.taiwan.document.parties import Party
from extractors.taiwan.factors.statements import Statement, Statements, stated
from extractors.taiwan.factors.subjects import Subjects
from extractors.text.dates import parse_year
from extractors.text.numerals import parse_int
from extractors.text.rules import Finding, Rule

_COUNT = r"(?:\d{1,3}|[一二兩三四五六七八九十]{1,3})"

IN_HOSPITAL = Rule("hospital.cue", "住院|出院|手術|開刀", ["住院"])
DAY = Rule(
    "hospital.day",
    r"(?<!\d)(?:(?P<year>\d{2,4})年|同年)?(?:(?P<month>\d{1,2})月|同年?月)(?P<day>\d{1,2})日|(?P<same>[同當][日天])|(?P<next>[翌隔次]日)",
    ["111年3月5日", "同年月9日", "翌日"],
    opens_with="0-9同當翌隔次",
)
STATED_DAYS = Rule(
    "hospital.stated_days",
    rf"(?<!未)住院(?:治療|期間|觀察|手術|天數|日數|[之為約達共計（]|合計|總計|，(?=[共合])){{0,5}}(?P<days>{_COUNT})[日天](?![\d後起])"
    rf"|(?<![\d月第至])(?P<before>{_COUNT})[日天]之?住院期間",
    ["住院9日", "住院期間共計17天", "5日住院期間"],
    ["住院111年3月5日"],
    opens_with="住0-9一二兩三四五六七八九十",
)
ADMITTED = Rule(
    "hospital.admitted", r"(?:(?!出院)[^。；]){0,30}?(?:入院|住院(?!期間|費)|急診[^。；]{0,12}病房)", ["至急診入院"]
)
DISCHARGED = Rule("hospital.discharged", r"[^，。；\d]{0,8}出院", ["辦理出院"])
UNTIL = Rule("hospital.until", r"起?[至到~～迄]", ["起至"])
STAY_AFTER = Rule("hospital.stay_after", r"止?[^，。；、\d]{0,14}住院(?!\d)", ["止在某醫院住院"])
BEYOND_THE_STAY = Rule(
    "hospital.beyond_the_stay",
    r"[^，。；\d]{0,20}住院(?:期間)?[暨及與和、加]上?(?:出院|術後|[休療]養|居家)",
    ["（即住院期間暨出院後", "止住院及休養期間"],
    ["止住院及手術"],
)
STAY_BEFORE = Rule("hospital.stay_before", r"住院(?:期間|治療|日期)?[（即為自從於：]{0,3}$", ["住院期間（"])
OPERATED = Rule(
    "hospital.operated",
    r"(?:接受|施[行以作]|進行|實施|經|行(?![為動走駛]))[^，；。]{0,36}?手術(?![費需])|(?:手術|開刀)(?:治療|後|住院)|住院[、及並]?(?:手術|開刀)",
    ["接受復位內固定手術", "手術治療", "住院開刀"],
    ["手術費用"],
)
OPERATIONS = Rule(
    "hospital.operations",
    rf"(?<![第\d])(?![一二1]次)(?P<before>{_COUNT})[次度]之?[^，；。、\d]{{0,6}}(?:手術|開刀)|(?:手術|開刀)共?計?(?P<after>{_COUNT})次",
    ["歷經3次手術", "開刀兩次"],
    ["第2次手術", "二次手術"],
    opens_with="手開0-9一二兩三四五六七八九十",
)
NOT_YET = Rule(
    "hospital.not_yet",
    "將來|未來|日後|後續|預[估計定]|建議|[尚仍][需須待]|[需須]再|擬|若|如[需須果未]|倘|可能|考慮|[未無][^，；。]{0,4}(?:手術|開刀|住院)|必要",
    ["將來需", "並未接受手術"],
)
_NEEDED = re.compile("[需須]")
_LONGEST_STAY = timedelta(days=400)

Stay = Finding[tuple[date, date]]
Sentences = list[tuple[tuple[int, int], list[Finding[date]]]]
"""Spans, each with its dates."""


def read_stays(subjects: Subjects) -> Statements:
    cues: dict[Party, list[int]] = defaultdict(list)
    for match in subjects.find(IN_HOSPITAL, "plaintiff", "agreed", "court"):
        offset = match.start()
        if subjects.judgment.voice_at(offset) != "defendant" and (patient := subjects.patient_at(offset)):
            cues[patient].append(offset)
    for party, offsets in cues.items():
        dated = [(span, list(_days(subjects.text, *span))) for span in subjects.sentences(offsets)]
        for statement in (_hospital_days(subjects.text, dated), _operations(subjects.text, dated)):
            if statement:
                yield party, statement


def _hospital_days(text: str, sentences: Sentences) -> Statement | None:
    """The days of all dated stays, first and last included, unless a count that is stated covers as much."""
    stays = [stay for _, days in sentences for stay in _stays(text, days)]
    periods = {stay.value for stay in stays}
    days_in = {day for first, last in periods for day in range(first.toordinal(), last.toordinal() + 1)}
    counts = {
        parse_int(match["days"] or match["before"]) or 0: match
        for span, _ in sentences
        for match in STATED_DAYS.finditer(text, *span)
        if not _is_planned(text, span[0], match)
    }
    most = max(counts, default=0)
    if stays and len(days_in) > most + len(periods):
        return Statement("hospital_days", Finding(len(days_in), stays[0].start, stays[0].end, "hospital.dated_stays"))
    # Several counts are one stay counted with and without its last day, or a total with its parts, or unclear.
    if most and (stays or sum(counts) - most in (0, most, most - 1)):
        return stated("hospital_days", most, STATED_DAYS, counts[most])
    return None


def _stays(text: str, days: list[Finding[date]]) -> Iterator[Stay]:
    admitted = None
    for day, following in zip(days, [*days[1:], None], strict=False):
        limit = following.start if following else day.end + 40
        stay = None
        if admitted and DISCHARGED.match(text, day.end, limit):
            stay, admitted = (admitted, day), None
        elif following and UNTIL.pattern.fullmatch(text, day.end, following.start):
            if STAY_AFTER.match(text, following.end) or STAY_BEFORE.search(text, max(day.start - 10, 0), day.start):
                stay = None if BEYOND_THE_STAY.match(text, following.end) else (day, following)
        elif not admitted and ADMITTED.match(text, day.end, limit):
            admitted = day
        if stay and timedelta(0) < stay[1].value - stay[0].value <= _LONGEST_STAY:
            yield Finding((stay[0].value, stay[1].value), stay[0].start, stay[1].end, ADMITTED.name)


def _operations(text: str, sentences: Sentences) -> Statement | None:
    """The count that is stated, or the days on which an operation is dated, or 1."""
    counted: list[re.Match[str]] = []
    undergone: list[re.Match[str]] = []
    dates: set[date] = set()
    for span, days in sentences:
        counted += [
            match
            for match in OPERATIONS.finditer(text, *span)
            if not _is_planned(text, span[0], match)
            and not _NEEDED.search(text, max(match.start() - 8, 0), match.start())
        ]
        for match in OPERATED.finditer(text, *span):
            if not _is_planned(text, span[0], match):
                undergone.append(match)
                earlier = [day for day in days if match.start() - 14 <= day.end <= match.end() and "後" not in match[0]]
                dates.update(day.value for day in earlier[-1:])
    counts = {parse_int(match["before"] or match["after"]) or 0: match for match in counted}
    if counts:
        return stated("operations", max(counts), OPERATIONS, counts[max(counts)])
    return stated("operations", len(dates) or 1, OPERATED, undergone[0]) if undergone else None


def _is_planned(text: str, sentence_start: int, match: re.Match[str]) -> bool:
    return NOT_YET.search(text, max(sentence_start, match.start() - 24), match.end() + 3) is not None


def _days(text: str, start: int, end: int) -> Iterator[Finding[date]]:
    """A sentence's dates. 同年, 同月 and 翌日 count from the one before."""
    last = None
    for match in DAY.finditer(text, start, end):
        year = parse_year(match["year"]) if match["year"] else last and last.year
        if match["day"]:
            month = int(match["month"]) if match["month"] else last and last.month
            try:
                last = date(year, month, int(match["day"])) if year and month else None
            except ValueError:
                last = None
        elif last and match["next"]:
            last += timedelta(1)
        if last:
            yield DAY.finding(last, match)
