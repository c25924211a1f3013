"""How long an injury took and what it left: care, time off work and lasting harm."""

import re
from collections.abc import Iterator

from extractors.taiwan.factors.statements import Statement, Statements, stated
from extractors.taiwan.factors.subjects import Subjects
from extractors.text.numerals import find_percents, parse_number
from extractors.text.rules import Finding, Rule

_COUNT = r"(?:\d{1,4}(?:\.\d{1,2})?|[一二兩三四五六七八九十壹貳參肆伍陸]{1,3})"
_PERIOD = (
    rf"(?<![\d.年月第每至~\-、])(?=[\d半一二兩三四五六七八九十壹貳參肆伍陸])(?:(?P<half_year>半年)|"
    rf"(?:(?P<years>\d|[一二兩三四五])年(?P<and_half>半)?又?)?(?:(?P<months>{_COUNT})個(?P<half>半)?月(?P<more>半)?又?)?"
    rf"(?:(?P<weeks>{_COUNT})個?(?:週|周|星期))?(?:(?P<days>{_COUNT})[日天])?(?<=[年月半週周期日天又]))(?![\d後內起])"
)
PERIOD = Rule("period", _PERIOD, ["3個月又14日", "半年", "六週", "1年2個月"], ["111年3月5日", "每日"])
CARE = Rule("treatment.care", "看護|照[護顧料]", ["需專人照護"])
OFF_WORK = Rule(
    "treatment.off_work", "休[養息]|修養|靜養|療養|不[能宜]工作|無法工作|請假|工作損失|薪資損失", ["宜休養"]
)
BEFORE_PERIOD = Rule(
    "treatment.before_period",
    r"(?:[之的為約共計達需須要長（：]|期間|時間|至少|合計|總計|必要|復健|治療|日數|天數|，(?=[共合計])){0,5}",
    ["期間共計"],
)
AFTER_PERIOD = Rule(
    "treatment.after_period",
    r"[年月週周期日天](?:[之的均需須要有由受宜應請）]|期間|專人|他人|家人|親屬|全日|半日|全天|在家|居家){0,6}$",
    ["月期間需專人"],
)
DOCTOR_SAYS = Rule("treatment.doctor_says", "醫囑|囑言|診斷[證書]|函[覆復]|鑑定", ["診斷證明書記載"])
COURT_SAYS = Rule(
    "treatment.court_says",
    "本院|(?<![果，])認原告|[是故則]原告|被告|可[知見]|[惟然]|[堪足應可][認信]|准許|有據|為[適合][當理]|可採|為限",
    ["堪認"],
)
CAPACITY = Rule(
    "treatment.lost_capacity",
    r"(?:勞動能?力|工作能力)[^，；。、\d]{0,14}?(?=\d|百分之)",
    ["勞動能力減損比例為12%"],
)
LASTING = Rule(
    "treatment.lasting",
    r"重大不治|難治|(?<!嚴)重傷害|植物人|截肢|永久(?!性?(?:障[礙害]|失能)[評指]|居留)|終[身生](?:[需須無不均皆]|殘|癱)"
    r"|[遺留][存有留下][^，；。]{0,14}(?:後遺|障[害礙]|失能)|[第][\d一二三四五六七八九十]{1,2}等?級(?:失能|殘廢)|失能等級",
    ["重大難治之傷害", "終身需人照顧", "遺存運動障害"],
    ["永久障礙評估指引"],
    opens_with="重難植截永終遺留第失",
)
INTENSIVE_CARE = Rule("treatment.intensive_care", "加護病房|加護中心", ["轉入加護病房"])
DOUBTED = Rule("treatment.doubted", "(?:[未無非恐疑]|可能|是否|如|若)[^，；。、]{0,8}$", ["未達", "恐有"])
_DAILY_RATE = ("1日", "一日", "1天", "一天")
_MONTHS = {"years": 12, "months": 1, "weeks": 7 / 30, "days": 1 / 30}
_HALVES = {"half_year": 6, "and_half": 6, "half": 0.5, "more": 0.5}


def read_treatment(subjects: Subjects) -> Statements:
    """From what the plaintiff asserts or a doctor wrote. What the court makes of it is never read."""
    for statement in (*_periods(subjects), *_capacity(subjects), *_lasting_harm_and_intensive_care(subjects)):
        if patient := subjects.patient_at(statement.finding.start):
            yield patient, statement


def _periods(subjects: Subjects) -> Iterator[Statement]:
    """Each ranks by its length: a claim's total is stated beside its parts."""
    text = subjects.text
    for column, rule in (("care_months", CARE), ("off_work_months", OFF_WORK)):
        for cue in subjects.find(rule, "plaintiff", "agreed", "court"):
            lead = BEFORE_PERIOD.match(text, cue.end())
            period = PERIOD.match(text, lead.end()) if lead else None
            period = period or _period_before(text, cue.start())
            if period and (months := _months(period)) and (asserted := _is_asserted(subjects, cue.start())) is not None:
                span = min(cue.start(), period.start()), max(cue.end(), period.end())
                yield Statement(column, Finding(round(months, 2), *span, rule.name), round(months * 30), not asserted)


def _period_before(text: str, offset: int) -> re.Match[str] | None:
    unit = AFTER_PERIOD.search(text, max(offset - 12, 0), offset)
    periods = list(PERIOD.finditer(text, max(unit.start() - 12, 0), unit.start() + 1)) if unit else []
    fits = unit and periods and periods[-1].end() == unit.start() + 1
    return periods[-1] if fits and periods[-1][0] not in _DAILY_RATE else None


def _months(period: re.Match[str]) -> float:
    whole = sum((parse_number(period[unit]) or 0) * months for unit, months in _MONTHS.items() if period[unit])
    return whole + sum(months for half, months in _HALVES.items() if period[half])


def _capacity(subjects: Subjects) -> Iterator[Statement]:
    for cue in subjects.find(CAPACITY, "plaintiff", "agreed", "court"):
        share = next(find_percents(subjects.text, cue.end(), cue.end() + 12), None)
        if not share or share.start != cue.end() or not 0 < share.value <= 100:
            continue
        is_range = subjects.text.startswith(("至", "~", "～", "-", "到"), share.end)
        if not is_range and (asserted := _is_asserted(subjects, cue.start())) is not None:
            finding = Finding(share.value, cue.start(), share.end, CAPACITY.name)
            yield Statement("lost_capacity_percent", finding, weak=not asserted)


def _lasting_harm_and_intensive_care(subjects: Subjects) -> Iterator[Statement]:
    for column, rule, matches in (
        ("lasting_disability", LASTING, subjects.find(LASTING, "plaintiff", "agreed")),
        ("intensive_care", INTENSIVE_CARE, subjects.find(INTENSIVE_CARE)),
    ):
        for match in matches:
            if not DOUBTED.search(subjects.text, max(match.start() - 10, 0), match.start()):
                yield stated(column, True, rule, match)


def _is_asserted(subjects: Subjects, offset: int) -> bool | None:
    """True for the plaintiff's words, false for a doctor's as the court quotes them, and None for anyone else's."""
    voice = subjects.judgment.voice_at(offset)
    if voice in ("plaintiff", "agreed", "defendant"):
        return {"plaintiff": True, "agreed": False}.get(voice)
    start = max(subjects.judgment.sentence_at(offset)[0], offset - 250)
    doctors = list(DOCTOR_SAYS.finditer(subjects.text, start, offset))
    return False if doctors and not COURT_SAYS.search(subjects.text, doctors[-1].end(), offset) else None
