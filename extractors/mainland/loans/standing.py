"""Which of the sides' statements a loan's row takes, and whether the other side admits, disputes or ignores it."""

from collections.abc import Sequence

from extractors.mainland.loans.patterns import rule
from extractors.mainland.loans.voices import DEFENDANT, PLAINTIFF, Statement
from warehouse.schema.loans import DEFENCES
from warehouse.schema.table import Row, names

ADMITTED, DISPUTED, UNANSWERED = "admitted", "disputed", "unanswered"

ASSENT = rule(
    "assent",
    r"(?<![不未])(?:属实|是事实|认可|承认|同意[抵扣])|确实|没错|(?<![没未有])收到了|已经?收到"
    r"|^(?:是(?:的|这样的?)?|对的?|嗯|有)(?:[，。]|$)|(?<![不没])(?:是|有)这[么个]?回?事|^[给还付收]过[，。]"
    r"|(?<!不)是对的|(?<!不)是还[完清]了|可以[冲抵扣]|到[账帐]了|不持异议|(?<![没未不])[给还付]过?了的|说[得的]都?对"
    r"|没有?意见|我认[，。]"
    r"|(?<!真实性)(?<!真实性均)(?:无|没有)异议",
    "有。 给过。 是对的 是还完了 可以冲抵 有这个事 到账了 不持异议 给了的 嗯， 是这么回事 说得对 没意见 我认。 属实 "
    "同意抵扣 是事实 确实收到 没错 收到了 已收到 是的， 是这样。 对 无异议 没有异议",
    "不属实 没收到了 真实性无异议 真实性均无异议",
)
DISSENT = rule(
    "dissent",
    r"不属实|不对|不是|并非|不予?认可|(?<!没)有异议|无关|没有?关系|没有?证据|[以之]前的|另[一外]|其[他它]|我自己的"
    r"|别的|[没未]有?(?:收到|说过|这|还)|不存在|否认"
    r"|货款|^没有[，。]",
    "不属实 不予认可 有异议 另一笔 没有关系 没有证据 以前的账 其他借款 没有收到 没有。",
    "没有异议",
)
OWN_CASE = rule(
    "own_case", r"(?:借[条据款]|欠条|诉状)[^，。；]{0,4}(?:属实|是事实)", "借条属实 欠条属实 诉状所述是事实"
)
CALLED_INTEREST = rule("called_interest", r"(?<!不)[是系][^，。；]{0,4}利息", "是付的利息", "不是利息")
INVITES_REPLY = rule(
    "invites_reply",
    r"属实|质证|意见|异议|认可|回应|是事实|收到|是这样|对不对|是不是|[对是]吗|核实|怎么说|说的|所述|这[么个]?回?事"
    r"|核对|解释|[给还付]过你|还[完清]了|^[原被]告方?[\d一二]?呢?[？?。]?$",
    "属实 质证 意见 异议 认可 回应 是事实 收到 是这样 对不对 是不是 对吗 核实 怎么说 说的 所述 这回事 核对 解释 给过你 "
    "还完了 原告？",
)

_AGAINST_THE_CLAIM: dict[str, tuple[object, ...]] = {
    "has_note": (False,),
    "interest_agreed": ("none", "unclear"),
    "fee_clause": (False,),
    "repaid_in_full": (True,),
    "demanded": (False,),
    "guarantee_form": ("witness", "general", "unstated"),
    "guarantor_demanded": (False,),
    "spouse_signed": (False,),
    "loan_use": ("personal",),
    "funds_source": ("bank", "raised"),
    "professional_lender": (True,),
    "illegal_use": (True,),
    "lender_knew_use": (True,),
    "no_due_date": (True,),
}
_ANY_SUM_AGAINST = {
    "delivered_cny",
    "deducted_cny",
    "first_principal_cny",
    "rolled_interest_cny",
    "interest_paid_to",
    "repayment",
}
_OF_THE_LOAN = {"face_cny", "lent_on", "has_note", "due_on", "rate_pct", "rate_multiple", "interest_agreed"}
_OF_RECEIPT = {"delivered_cny", "delivery"}
_COMPATIBLE = {"interest_agreed", "loan_use"}
"""Where the sides may use different words without contradicting each other."""
_PLEAS = set(names(DEFENCES))
_REPLY_WITHIN = 6


def tells_against_claim(statement: Statement) -> bool:
    if statement.factor in _ANY_SUM_AGAINST:
        return bool(statement.value)
    return statement.value in _AGAINST_THE_CLAIM.get(statement.factor, ())


class Debate:
    def __init__(self, utterances: Sequence[Row], statements: list[Statement], first_defence: int) -> None:
        self.utterances = utterances
        self.pleas = {each.factor for each in statements if each.value and each.factor in _PLEAS}
        self.first_defence = first_defence
        """The index of the first turn in which a defendant says something."""

    def settle(self, statements: list[Statement], *, in_full: bool = False) -> tuple[Statement, str]:
        """Of statements on one factor: a concession, else an objection, else the plaintiff's first, with its standing.

        `in_full` marks a delivery that is of the whole sum, and so no concession.
        """
        own = [each for each in statements if each.by_plaintiff]
        theirs = [each for each in statements if not each.by_plaintiff]
        conceded = None if in_full else next(filter(tells_against_claim, own), None)
        objection = next(filter(tells_against_claim, theirs), None)
        if conceded and not (objection and _goes_further(objection, conceded)):
            return conceded, ADMITTED
        if objection and not (own and own[0].value == objection.value):
            reply = self.reply_to(objection)
            return objection, reply if reply == ADMITTED or not own else DISPUTED
        if own:
            return own[0], self._answer_to(own[0], theirs)
        first = theirs[0]
        if first.factor in _PLEAS:
            return first, ADMITTED if first.factor == "admits_loan" else UNANSWERED
        return first, self.reply_to(first)

    def _answer_to(self, statement: Statement, theirs: list[Statement]) -> str:
        if any(each.value == statement.value for each in theirs):
            return ADMITTED
        if theirs and statement.factor not in _COMPATIBLE:
            return DISPUTED
        if statement.factor in _OF_THE_LOAN or statement.factor in _OF_RECEIPT:
            if "denies_loan" in self.pleas or ("denies_receipt" in self.pleas and statement.factor in _OF_RECEIPT):
                return DISPUTED
            if "admits_loan" in self.pleas:
                return ADMITTED
        return self.reply_to(statement) if self.is_in_debate(statement) else UNANSWERED

    def is_in_debate(self, statement: Statement) -> bool:
        """False within the plaintiff's opening story, whose every point a defence's assent or dissent does not meet."""
        answers_judge = (
            statement.turn > statement.voice.turns[0] and self.utterances[statement.turn - 1]["role"] == "judge"
        )
        return answers_judge or statement.turn > self.first_defence

    def reply_to(self, statement: Statement) -> str:
        """How the other side takes a statement, if it is the next party to speak."""
        index = self._reply(statement)
        return (
            UNANSWERED if index is None else _stance(self.utterances[index], self.utterances[index - 1]["text"] or "")
        )

    def calls_it_interest(self, statement: Statement) -> bool:
        """Whether the reply to a payment says that it was one of interest."""
        index = self._reply(statement)
        return index is not None and CALLED_INTEREST.search((self.utterances[index]["text"] or "")[:200]) is not None

    def _reply(self, statement: Statement) -> int | None:
        side = statement.voice.side
        for index in range(statement.turn + 1, min(statement.turn + _REPLY_WITHIN, len(self.utterances))):
            before, turn = self.utterances[index - 1], self.utterances[index]
            if turn["role"] in (PLAINTIFF, DEFENDANT) and turn["role"] != side:
                off_topic = before["role"] == "judge" and not INVITES_REPLY.search((before["text"] or "")[-60:])
                return None if off_topic else index
        return None


def _stance(turn: Row, question: str) -> str:
    words = (turn["text"] or "")[:200]
    if "异议" in question[-12:] and words.rstrip("。") in ("无", "没有"):
        return ADMITTED
    if turn["role"] == PLAINTIFF:  # to say that the note is true concedes nothing
        words = OWN_CASE.pattern.sub("", words)
    return DISPUTED if DISSENT.search(words) else ADMITTED if ASSENT.search(words) else UNANSWERED


def _goes_further(objection: Statement, conceded: Statement) -> bool:
    if objection.factor in ("delivered_cny", "first_principal_cny"):
        return bool(objection.value < conceded.value)
    if objection.factor in _ANY_SUM_AGAINST:
        return bool(objection.value > conceded.value)
    return bool(objection.value == "witness" != conceded.value)
