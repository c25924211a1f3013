"""What starts the limitation period afresh besides a payment: demands, promises and earlier suits."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from extractors.mainland.loans.patterns import LABEL, any_of, near, rule
from extractors.mainland.loans.voices import PLAINTIFF, Statement, Voice

DEMAND = rule(
    "demand",
    r"催[讨要收款告还促索过缴]|[索追讨]要|[追索]讨|主张过?(?:权利|债权|还款|[担保][保证]责任|[，。])|要过|律师函"
    rf"|(?:送达|邮?寄|发[送出了]){near(16)}(?:通知|函)|[发致去]函"
    r"|(?:找|联系)过|催[他她其]|打过?电话|致电|[让叫喊请](?:[他她其]|被告\d?)们?(?:代为|尽快)?还|[找问][他她其]要"
    r"|(?<![需想])[要讨][钱账债]|中断(?=事由|的)"
    rf"|(?:要求|通知){near(14)}(?:还|承担|履行)",
    "催讨 索要 追讨 主张权利 主张过保证责任 主张过。 要求被告还款 要求被告2承担 通知履行 要过钱 律师函 找过 联系过 "
    "打电话 致电 请她代为还款 请其尽快还 送达了还款通知 邮寄告知函 发送通知 发函 让他还 叫被告还 要账 问他要 催他 "
    "中断事由 中断的情形",
    opens_with="催索追讨主要律找联中通让叫喊送邮寄发致去问打请",
)
NOT_MADE = any_of("demand_not_yet_made", "现原告 现要求 有权 随时 约定 诉至 故 起诉要")
CONCEDED = any_of("demand_conceded", "确实 催 签收 收到 找你 找我 找过我 是来 要过")
OF_GUARANTEE = any_of("of_a_guarantee", "担保 保证")
ONLY = rule("only_of_the_borrower", r"[仅只]是?[向找对]", "仅向")
OF_ALL = rule("of_all_defendants", r"[两二三四各]被告|被告[们及和]", "两被告 被告及")
PROMISE = rule(
    "promise",
    rf"(?P<suit>(?:曾|[向到至]{near(8)}法院){near(10)}(?:起诉|提起诉讼))|还款(?:计划|承诺|协议|保证)|承诺书|对账"
    r"|重新(?:出具|书写|签订)"
    rf"|(?:承诺|答应|同意|表示|回复){near(10)}(?:还|想办法)|确认{near(6)}欠|[请要]求{near(4)}(?:[延展]期|宽限)",
    "回复会想办法 还款保证 曾起诉 向某法院提起诉讼 还款计划 承诺书 重新出具 承诺归还 确认尚欠 请求延期 要求宽限",
    opens_with="曾向到至还承重答同表确请要对回",
)
PERIOD_OF_TIME = rule("period_of_time", r"(?<!直)[至止到自从]Ⓓ|Ⓓ[前起后至之以]", "截至Ⓓ Ⓓ起", "直到Ⓓ")
MOST_EVENTS = 200


class Event(NamedTuple):
    kind: str
    day: date | None
    statement: Statement
    paid: int | None = None
    purpose: str | None = None
    loan_no: int | None = None


def days_of(voice: Voice, start: int, end: int, earliest: int = 0) -> list[date | None]:
    """The dates in a clause, or those that stand alone just before it. A period is no day of an event."""
    text = voice.marked.text
    if "Ⓓ" not in text[start:end] and start - 2 >= earliest and text[start - 2 : start] == "Ⓓ，":
        start = max(earliest, voice.marked.clause(start - 2)[0])
    if PERIOD_OF_TIME.search(text, start, end):
        return []
    return [voice.marked.day(at) for at in range(start, end) if text[at] == "Ⓓ"]


def read_demands(voice: Voice, guarantors: set[str]) -> Iterator[Event]:
    """Demands that were made, and, with a statement that is false, those that were not."""
    marked = voice.marked
    for match in islice(DEMAND.finditer(marked.text), MOST_EVENTS):
        start, end = marked.clause(match.start())
        clause, holds = marked.text[start:end], voice.holds(match)
        if holds is None or NOT_MADE.search(marked.text, start, match.start() + 1):
            continue
        if holds and voice.side != PLAINTIFF and not CONCEDED.search(clause):
            continue
        if (
            not holds and voice.side != PLAINTIFF and match[0].startswith("要求") and "能" in clause
        ) or marked.text.endswith("向原告", 0, match.start()):
            continue
        named = set(LABEL.pattern.findall(clause))
        if not named and ("其" in clause or "他" in clause):
            named = set(LABEL.pattern.findall(marked.text, max(0, start - 60), start)[-1:])
        by_guarantor = voice.side != PLAINTIFF and guarantors and OF_GUARANTEE.search(voice.turn_around(start))
        of_guarantor = named & guarantors or OF_GUARANTEE.search(clause) or by_guarantor
        of_all = guarantors and OF_ALL.search(clause)
        days = (holds and days_of(voice, start, end)) or [None]
        if holds and guarantors and named and not of_guarantor and ONLY.search(marked.text, start, match.start()):
            yield Event("guarantor_demand", None, voice.says("guarantor_demanded", False, match))
        if not of_guarantor or named - guarantors or of_all:
            yield from (Event("demand", day, voice.says("demanded", holds, match)) for day in days)
        if of_guarantor or of_all:
            yield from (Event("guarantor_demand", day, voice.says("guarantor_demanded", holds, match)) for day in days)


def read_promises(voice: Voice) -> Iterator[Event]:
    """Only the dated ones."""
    for match in islice(PROMISE.finditer(voice.marked.text), MOST_EVENTS) if "Ⓓ" in voice.marked.text else ():
        start = voice.marked.clause(match.start())[0]
        for day in days_of(voice, start, match.end() if match["suit"] else match.start()):
            if day and voice.holds(match):
                yield Event("suit" if match["suit"] else "promise", day, voice.says("promise", day, match))
