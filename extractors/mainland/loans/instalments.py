"""Monthly payments that a side tells with their number or their months, but with no total."""

from extractors.mainland.loans.events import MOST_EVENTS, Event
from extractors.mainland.loans.figures import Day, Length, Marked
from extractors.mainland.loans.patterns import AGREES, any_of, near, rule
from extractors.mainland.loans.voices import Voice
from extractors.text.numerals import parse_int

MONTHLY = rule(
    "paid_monthly",
    rf"(?:每个?月|按月|Ⓛ(?=都?[还付给]他?Ⓢ，)){near(8, 'Ⓢ')}[还付给转]{near(8, 'Ⓢ')}Ⓢ(?:的?(?:本金|利息))?",
    "Ⓛ还Ⓢ， 每个月都还他Ⓢ本金 按月付息Ⓢ 每月转Ⓢ的利息",
    "每月利息Ⓢ",
    "每按Ⓛ",
)
HOW_MANY = rule(
    "months_paid",
    r"(?:[还付给转]了|连续|共计?)(?:整整|有)?(?:(?P<length>Ⓛ)|(?P<count>\d\d?|[一二两三四五六七八九十]{1,3})[期次])",
    "还了整整Ⓛ 还了有Ⓛ 连续Ⓛ 共计12期 付了三次",
)
MONTHS = rule("first_and_last_month", r"Ⓓ[^。；ⒹⓁ\n]{0,24}?[至到]Ⓓ", "Ⓓ至Ⓓ Ⓓ开始每月还Ⓢ，还到Ⓓ")
NOT_MADE = any_of(
    "instalments_not_made",
    "应 愿 想 能 争取 保证 以后 今后 同意 计划 打算 可以 要求 请求 希望 准备 分期 银行 房贷 替 代",
)


def read_instalments(voice: Voice) -> list[Event]:
    """One payment a month where the first one's day is told, and otherwise their undated total."""
    marked, text = voice.marked, voice.marked.text
    match = next((each for each in MONTHLY.finditer(text) if _was_paid(voice, each.start(), each.end())), None)
    if not match or not (each_month := marked.sum(text.index("Ⓢ", match.start()))):
        return []
    start, end = marked.sentence_start(match.start()), marked.clause(marked.clause(match.end())[1] + 1)[1]
    if text.startswith(("。", "\n"), marked.clause(match.end())[1]):
        end = marked.clause(match.end())[1]
    start = max(start, marked.clause(max(0, marked.clause(match.start())[0] - 1))[0])
    count = _count(marked, start, end)
    if not 0 < count <= MOST_EVENTS:
        return []
    purpose = "interest" if "息" in match[0] and "本" not in match[0] else None
    purpose = "principal" if "本" in match[0] and "息" not in match[0] else purpose
    months = MONTHS.search(text, start, end)
    if months and (first := marked.day(months.start())):
        statement = voice.says("repayment", each_month, match)
        return [Event("repayment", Length(n, 0).after(first), statement, each_month, purpose) for n in range(count)]
    return [Event("repayment", None, voice.says("repayment", each_month * count, match), each_month * count, purpose)]


def _was_paid(voice: Voice, start: int, end: int) -> bool:
    told = voice.marked.sentence_to(end)
    planned = AGREES.search(told.rpartition("，被告")[2]) or NOT_MADE.search(told)
    monthly = voice.marked.length(start) in (None, Length(1, 0))
    return monthly and not planned and voice.asserts(start) and not voice.denies(end - 1)


def _count(marked: Marked, start: int, end: int) -> int:
    """0 where it is not told."""
    if told := HOW_MANY.search(marked.text, start, end):
        length = marked.length(told.start("length"))
        return length.months if length else parse_int(told["count"] or "0") or 0
    if months := MONTHS.search(marked.text, start, end):
        first, last = marked.figures[months.start()], marked.figures[months.end() - 1]
        if isinstance(first, Day) and isinstance(last, Day) and first.year and first.month and last.year and last.month:
            short = bool(first.exact and last.exact and last.exact.day < first.exact.day)
            return (last.year - first.year) * 12 + last.month - first.month + 1 - short
    return 0
