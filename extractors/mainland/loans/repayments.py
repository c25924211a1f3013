"""What a side says was paid back."""

import re
from collections.abc import Iterator
from itertools import islice

from extractors.mainland.loans.events import MOST_EVENTS, Event, days_of
from extractors.mainland.loans.instalments import read_instalments
from extractors.mainland.loans.patterns import AGREES, any_of, near, rule
from extractors.mainland.loans.voices import PLAINTIFF, Statement, Voice

PAID = rule(
    "paid",
    r"(?:(?P<returns>[偿归返退]还|清偿|还(?=[了过给Ⓢ本利原他她回掉]|款(?![期额方日计])|借款))"
    r"|(?P<received>收[到回]|[该这那](?=笔?Ⓢ[是系我]))"
    r"|(?<=[还付]清，)[共合]|(?<=次，)一次|(?<=Ⓛ，)[共合]计|拿(?=[了出]Ⓢ(?:现金)?还?给)|[支给已]付|付[了过息给款]"
    r"|转[账帐给了回来]|汇[款给来回]|打[来给回款]"
    r"|给[了过]|抵[了偿顶]|[还付给]过(?:[一两]?[次笔回])，(?:Ⓓ，?)?)(?:(?![借欠][^款])[^，。；Ⓢ\n尚剩扣]){0,14}Ⓢ",
    "拿了Ⓢ现金给他 拿出Ⓢ还给 抵了Ⓢ 付过一次，Ⓓ，Ⓢ 打来Ⓢ 归还Ⓢ 还了Ⓢ 还款Ⓢ 还借款Ⓢ 清偿Ⓢ 收到Ⓢ 该Ⓢ是 支付Ⓢ 付了Ⓢ 转账Ⓢ "
    "汇给原告Ⓢ 给了Ⓢ 还清，共Ⓢ 两次，一次Ⓢ Ⓛ，合计Ⓢ",
    "还欠Ⓢ 还款期限Ⓢ 还款后又借了Ⓢ",
    "偿归返退还清收支给付已转汇共合一该这那打抵拿",
)
SUM_FIRST = rule(
    "paid_sum_first",
    rf"Ⓢ{near(12, 'Ⓢ未没不借')}(?:已经?{near(4, 'Ⓢ未没不借')}(?:[还付]|[转给]{near(2)}(?:原告|[他她]))"
    rf"|(?:还|给(?:原告|[他她])){near(3, 'Ⓢ未没不')}了(?=[，。]|$))(?!{near(8)}Ⓢ)",
    "Ⓢ还了， Ⓢ本金已经归还 Ⓢ利息我已给过他 Ⓢ已转给原告 Ⓢ我还掉了 Ⓢ给他了 Ⓢ全部转给原告了 Ⓢ付给她了， Ⓢ转给他了。 "
    "Ⓢ已转给他 Ⓢ付给她了。",
    "Ⓢ没还了 Ⓢ已还Ⓢ",
)
"""As a borrower speaks: the sum, and then that it was paid."""
ALSO_PAID = rule(
    "also_paid",
    r"(?P<purpose>本金|利息)?(?:[、和及]|，(?=利息|本金|Ⓓ|一次))(?:Ⓓ|一次|借款|本金|利息"
    rf"|人民币){{0,3}}Ⓢ(?!{near(14)}(?:未|没))",
    "及利息Ⓢ 本金、ⒹⓈ 利息和借款本金人民币Ⓢ ，利息Ⓢ ，本金Ⓢ ，一次Ⓢ ，ⒹⓈ",
    "，本金Ⓢ及利息未付 ，利息Ⓢ没付",
)
NOT_YET = rule(
    "not_yet_paid",
    r"应|[要请]求|同意|愿|每|月偿?还[本款]|立即|为了|约定于|向原告[^，]{0,4}借|[须需]|计划|打算|可以|用[于来]|拒"
    r"|到期(?:连本|一次|[归偿]?还)|想|准备|说(?:[先会要再]|过.{0,3}[再就])|Ⓛ都?[还付给]他?Ⓢ|催|分期|律师|代理费|保全"
    r"|诉讼费|[代替为]被告|实际只?[收支给转]",
    "说先还 说过几天再还 Ⓛ还Ⓢ 到期连本带利还 到期一次还 到期归还 应 月还款 向原告借款 要求 每月 须 用于 代被告 "
    "实际收到",
)
NOT_PAID = rule(
    "not_paid_after_all",
    r"(?:本金|利息|借款)?(?:尚|至今)?(?:未|律师|为[本基]|的?借条)|[是系](?:提前|预先?)[收扣付]",
    "是提前收的 系预扣 本金尚未 利息至今未 借款未 律师费 为本金 的借条",
)
DONE = any_of("payment_done", "已 仅 只 曾 后 陆续 共 但 了 过")
LENDER_PAYS = rule(
    "lender_pays",
    r"(?<![向给还付与经欠])原告(?![的催多起])(?:(?!被告)[^，])*$|[向给]被告|被告\d?的?(?:银行)?[账帐]户",
    "原告通过银行 向被告 被告账户 被告的银行账户",
    "向原告 原告的 原告催",
)
TO_ANOTHER = rule("paid_to_another", r"[向给]被告|某人|案外人|银行贷款|向[^，原]{0,12}银行", "给被告 某人1 向某银行")
BY_BORROWER = rule(
    "paid_by_borrower", r"(?<![向给])被告.*(?:[向给]原告|[仅只已]|本金)", "被告向原告 被告仅 被告付本金", "向被告已"
)
TO_LENDER = rule("paid_to_lender", r"[向给付转]了?(?:原告|他|她)|已|本金", "给原告 给了他 给她 已 本金")
PURPOSE_AFTER = rule(
    "purpose_after",
    r"的?(?:借款)?(?P<named>本金|利息)(?!Ⓢ)"
    rf"|(?:属实|我?收到了)?，?但?(?:双方确认|[那这均都])?(?:[是系]|作为|用于|同意从){near(6, 'Ⓢ')}(?P<called>本[金钱]"
    r"|(?<=还)本|利息)",
    "用于还本 本金 的利息 ，是归还本金 属实，但那是利息 作为利息 用于还本金 我收到了，同意从本金中扣 ，双方确认系本金",
    "利息Ⓢ",
)
AS_REPAYMENT = rule(
    "as_repayment",
    r"，?(?:用[于以来]|作为|算是?)[偿归]?还(?:本|款|借款)|(?:现金)?还?给(?:原告|[他她])",
    "现金给他 还给原告 用于还本 ，作为还款 算是归还借款",
)
AGAIN = any_of("paid_again", "又 再 另 、")
ALTOGETHER = rule("paid_altogether", r"[共合总累]计|一共", "共计 一共")
PAID_TO = rule(
    "interest_paid_to",
    rf"(?:息{near(10, 'Ⓓ')}[付还结给]{near(2, 'Ⓓ')}|[付还]{near(6, 'Ⓓ')}息Ⓢ?)[至到](?P<to>Ⓓ)"
    rf"|[付还清]{near(4, 'Ⓓ')}(?:Ⓓ起?)?[至到止](?P<through>Ⓓ){near(5, 'Ⓓ')}利息"
    r"|[付还清]了?(?P<before>Ⓓ)[之以]?前的?利息"
    rf"|(?P<until>Ⓓ)[之以]?前的?利息{near(3, '未')}[付结]清",
    "利息已还到Ⓓ 支付利息至Ⓓ 支付了Ⓓ至Ⓓ的利息 付清Ⓓ前的利息 Ⓓ之前的利息已付清",
    opens_with="息付还清Ⓓ",
)
OWED_TO = rule("interest_owed_to", r"未|应|(?<![按依])约定", "未 应 约定", "按约定")
LEFT = rule("balance_left", r"[还只就][剩差欠][下我]?(?:本金)?Ⓢ", "还剩Ⓢ 只欠我本金Ⓢ")
UNPAID = rule(
    "unpaid",
    r"分文未[还付]|未[偿归]?还分文|(?:没有?|从未|未曾)(?:[偿归]?还过|还款)|一分钱?[都也]?没有?还",
    "分文未还 未还分文 没有还过 从未还款 未曾归还过 一分钱都没还",
    opens_with="分未没从一",
)


_CONTINUES = "共合一"
"""A match of PAID that opens so gives the sum for the clause before it: 已还清，共Ⓢ."""


def read_repayments(voice: Voice) -> list[Event]:
    """Each payment once: a total is left out where its parts are told."""
    marked, text = voice.marked, voice.marked.text
    if "Ⓢ" not in text:
        return []
    found: list[Event] = []
    read = 0
    for match in PAID.finditer(text):
        if len(found) > MOST_EVENTS:
            return []
        follows = bool(found) and marked.sentence_start(match.start()) < read
        if match.start() < read or not _is_repayment(voice, match, follows=follows):
            continue
        start = max(read, marked.clause(match.start())[0])
        if match[0][0] in _CONTINUES:
            start = max(read, marked.clause(start - 1)[0])
        spans = [(start, match.end())]
        while len(spans) < MOST_EVENTS and (more := ALSO_PAID.match(text, spans[-1][1])):
            spans.append((more.end("purpose") if more["purpose"] else more.start(), more.end()))
        days = days_of(voice, start, match.end(), read)
        if "各" in text[start : match.end()]:
            spans = spans[:1] * len(days)
        day = purpose = None
        for index, (start, read) in enumerate(spans):
            if len(days) == len(spans):
                day = days[index]
            elif own := days_of(voice, start, read, start) if index else days:
                day = own[0] if len(own) == 1 else None
            purpose = _purpose(text, start, read) or purpose
            if paid := marked.sum(read - 1):
                found.append(Event("repayment", day, Statement("repayment", paid, voice, start, read), paid, purpose))
    return _once(found) or read_instalments(voice) or list(islice(_sum_first(voice), 1))


def _sum_first(voice: Voice) -> Iterator[Event]:
    marked = voice.marked
    for match in SUM_FIRST.finditer(marked.text) if voice.side != PLAINTIFF else ():
        start, paid = marked.clause(match.start())[0], marked.sum(match.start())
        told = marked.text[start : match.end()]
        if paid and voice.holds(match) and not (NOT_YET.search(told) or TO_ANOTHER.search(told) or "借" in told):
            days = days_of(voice, max(start, marked.text.rfind("Ⓓ", start, match.end())), match.end())
            statement = Statement("repayment", paid, voice, start, match.end())
            yield Event(
                "repayment", days[0] if days else None, statement, paid, _purpose(marked.text, start, match.start() + 1)
            )


def _is_repayment(voice: Voice, match: re.Match[str], *, follows: bool) -> bool:
    """`follows` if its sentence has told of a payment already."""
    marked = voice.marked
    lead, told = marked.lead(match.start()), marked.lead(match.end())
    if match[0][0] in _CONTINUES:  # the total of what the clause before says was paid
        lead = marked.lead(match.start() - 1)
        return bool(DONE.search(lead) and ("付" in lead or "还" in lead) and not voice.denies(match.start() - 1))
    if NOT_YET.search(told) or NOT_PAID.match(marked.text, match.end()) or not voice.holds(match):
        return False
    if AGREES.search(marked.sentence_to(match.start())) and not DONE.search(told):
        return False
    if match["received"]:
        answers = voice.turn_at(match.start()) > voice.turns[0]
        clause = marked.around(match.start())
        if match[0][0] in "该这那":
            return voice.side == PLAINTIFF and answers and _purpose(marked.text, match.end(), match.end()) is not None
        return voice.side == PLAINTIFF and "被告" not in lead and (answers or "还" in clause or "息" in clause)
    if LENDER_PAYS.search(lead) or TO_ANOTHER.search(lead[-16:] + match[0]):
        return False
    if match["returns"] or "还" in match[0] or "抵" in match[0] or "息" in marked.text[match.start() : match.end() + 4]:
        return True
    if (follows and AGAIN.search(lead)) or AS_REPAYMENT.match(marked.text, match.end()):
        return True
    if voice.side == PLAINTIFF:
        return BY_BORROWER.search(told) is not None
    return bool(TO_LENDER.search(told)) or "还" in marked.sentence_to(match.start())


def _purpose(text: str, start: int, end: int) -> str | None:
    after = PURPOSE_AFTER.match(text, end)
    told = after[str(after.lastgroup)] if after else text[max(start, end - 13) : end].rpartition("：")[2]
    principal, interest = "本" in told.replace("本案", "").replace("本人", ""), "息" in told
    return None if principal == interest else "principal" if principal else "interest"


def _once(payments: list[Event]) -> list[Event]:
    kept: list[Event] = []
    for payment in payments:
        statement = payment.statement
        told = statement.voice.marked.text[statement.start : statement.end]
        sums_up = len(kept) > 1 and payment.paid == sum(each.paid or 0 for each in kept) and not payment.day
        same = any(each.paid == payment.paid and (not payment.day or each.day in (None, payment.day)) for each in kept)
        if sums_up or (same and not AGAIN.search(told)):
            continue
        if kept and not payment.day and not payment.purpose and ALTOGETHER.search(told):
            kept = [payment]
        else:
            kept.append(payment)
    if len(kept) > 2 and kept[0].paid == sum(each.paid or 0 for each in kept[1:]) and not kept[0].day:
        return kept[1:]
    return kept


def read_balance(voice: Voice, claimed: int, after_turn: int) -> list[Event]:
    """What a plaintiff concedes was repaid by answering a defendant that less is left than is claimed."""
    for match in LEFT.finditer(voice.marked.text):
        left = voice.marked.sum(match.end() - 1)
        answers = voice.turn_at(match.start()) > after_turn and "息" not in voice.marked.around(match.start())
        if answers and left and left < claimed and voice.holds(match) and "笔" not in voice.turn_around(match.start()):
            return [
                Event("repayment", None, voice.says("repayment", claimed - left, match), claimed - left, "principal")
            ]
    return []


def read_arrears(voice: Voice) -> Iterator[Statement]:
    """The day to which interest was paid, and `unpaid` where nothing at all was."""
    marked = voice.marked
    for match in PAID_TO.finditer(marked.text) if "息" in marked.text else ():
        day = marked.deadline(match.start(str(match.lastgroup)), whole_month=False)
        if day and voice.holds(match) and not OWED_TO.search(marked.lead(match.end())):
            yield voice.says("interest_paid_to", day, match)
    if unpaid := UNPAID.search(marked.text):
        yield voice.says("unpaid", True, unpaid)
