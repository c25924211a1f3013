"""The loans of a private-lending case as the parties tell them. Nothing here is read from what the court found."""

from typing import Literal

from warehouse.schema.factor import Factor, SqlType, label
from warehouse.schema.table import CLAIM_NO, DOC_ID, Column, Table

CHOICES = {
    "delivery": {"transfer": "转账", "cash": "现金", "mixed": "转账和现金"},
    "interest_agreed": {"written": "书面", "oral": "口头", "unclear": "约定不明", "none": "未约定"},
    "guarantee_form": {"joint": "连带", "general": "一般", "unstated": "未约定", "witness": "见证"},
    "loan_use": {"household": "家庭生活", "joint_business": "共同经营", "business": "经营", "personal": "个人"},
    "funds_source": {"own": "自有", "bank": "金融机构贷款", "raised": "集资"},
}
"""The values of each factor that is a word, with their Chinese."""


def _factor(
    name: str, type_: SqlType, english: str, chinese: str, description: str, level: Literal["case", "claim"] = "case"
) -> Factor:
    return Factor(name, type_, level, "before_ruling", label(english, chinese), description)


LOAN_NO = Column("loan_no", "BIGINT", "The loan's place in the plaintiff's account, from 1.")
_SAID = (
    Column("said_by", "VARCHAR", "plaintiff or defendant."),
    Column(
        "standing",
        "VARCHAR",
        "admitted (by the side that it tells against, which may be the speaker), disputed, or unanswered.",
    ),
    Column("quote", "VARCHAR", "The words that it rests on, with names masked.", identifying=True),
)

# fmt: off
TERMS = (
    _factor("face_cny", "BIGINT", "sum borrowed", "借款金额", "The sum that the note or the agreement names."),
    _factor("delivered_cny", "BIGINT", "sum delivered", "实际交付金额", "The sum handed over, where one is stated."),
    _factor("deducted_cny", "BIGINT", "interest deducted", "预扣利息", "Interest kept back in advance; 0 if denied."),
    _factor("delivery", "VARCHAR", "delivery", "交付方式", "transfer, cash or mixed."),
    _factor("has_note", "BOOLEAN", "written note", "有借条", "There is a note or a written contract."),
    _factor("lent_on", "DATE", "date of the loan", "借款日期", "The day of the loan."),
    _factor("due_on", "DATE", "due date", "到期日", "The last day for repayment, as stated or from the loan's length."),
    _factor("no_due_date", "BOOLEAN", "no due date", "未约定还款期限", "A party says that no time to repay was set."),
    _factor("interest_agreed", "VARCHAR", "interest agreed", "利息约定",
            "written (a rate is told, and not as oral), oral, unclear or none. Null where nobody speaks of it."),
    _factor("rate_pct", "DOUBLE", "agreed rate", "约定年利率", "The rate for the loan's term, in percent a year."),
    _factor("rate_multiple", "DOUBLE", "agreed multiple", "约定利率倍数", "That rate as a multiple of a bank rate."),
    _factor("overdue_rate_pct", "DOUBLE", "overdue rate", "逾期年利率", "Agreed overdue interest, in percent a year."),
    _factor("overdue_rate_multiple", "DOUBLE", "overdue multiple", "逾期利率倍数",
            "Agreed overdue interest as a multiple of a bank rate."),
    _factor("penalty_rate_pct", "DOUBLE", "penalty rate", "违约金年利率", "An agreed running penalty, percent a year."),
    _factor("penalty_cny", "BIGINT", "penalty", "违约金金额", "An agreed penalty that is paid once."),
    _factor("fee_clause", "BOOLEAN", "fee clause", "律师费约定", "The borrower agreed to bear lawyer's fees."),
    _factor("first_principal_cny", "BIGINT", "first principal", "最初本金",
            "Where a new note rolls interest into its sum: the principal without that interest."),
    _factor("rolled_interest_cny", "BIGINT", "interest rolled in", "计入本金的利息", "The interest in that note."),
    _factor("first_lent_on", "DATE", "first lent on", "最初借款日期", "The day of the loan that such a note renews."),
)
REPAID = (
    _factor("principal_repaid_cny", "BIGINT", "principal repaid", "已还本金", "All that was paid as principal."),
    _factor("interest_paid_cny", "BIGINT", "interest paid", "已付利息", "All that was paid as interest."),
    _factor("other_repaid_cny", "BIGINT", "other repayments", "其他还款", "All that was paid with no purpose stated."),
    _factor("interest_paid_to", "DATE", "interest paid to", "利息付至", "The day up to which interest has been paid."),
    _factor("repaid_in_full", "BOOLEAN", "repaid in full", "已还清", "The whole debt is said to have been paid."),
    _factor("demanded", "BOOLEAN", "payment demanded", "曾催讨", "The lender demanded payment before suing."),
    _factor("first_demand_on", "DATE", "first demand", "首次催讨日期", "The first dated demand."),
    _factor("last_interrupted_on", "DATE", "last interruption", "最后中断日期",
            "The last dated demand, payment, promise or earlier suit, or a later day promised for repayment."),
)
OTHERS_LIABLE = (
    _factor("guarantee_form", "VARCHAR", "form of guarantee", "保证方式",
            "joint, general, unstated, or witness for one who signed in no such role. Null without a guarantor."),
    _factor("guaranteed_on", "DATE", "guarantee given on", "保证日期", "Its day, where it was given after the loan."),
    _factor("guarantee_months", "BIGINT", "guarantee period", "保证期间月数", "The agreed months from the due date."),
    _factor("guarantee_ends_on", "DATE", "guarantee ends on", "保证期间届满日", "The agreed period's stated last day."),
    _factor("guarantee_until_repaid", "BOOLEAN", "guaranteed until repaid", "保证至还清",
            "The period is agreed only as lasting until all is repaid."),
    _factor("guarantor_demanded", "BOOLEAN", "demand on guarantor", "曾向保证人主张",
            "The lender demanded payment of the guarantor before suing."),
    _factor("guarantor_demanded_on", "DATE", "guarantor demanded on", "向保证人主张日期", "The first dated one."),
    _factor("spouses", "BOOLEAN", "spouses", "被告系夫妻", "Two of the defendants are or were married to each other."),
    _factor("married_on", "DATE", "married on", "结婚日期", "The day of their marriage."),
    _factor("divorced_on", "DATE", "divorced on", "离婚日期", "The day of their divorce."),
    _factor("spouse_signed", "BOOLEAN", "spouse signed", "配偶签字或追认", "Both borrowed, signed or ratified."),
    _factor("loan_use", "VARCHAR", "use of the loan", "借款用途",
            "household, joint_business, business, or personal: not for the family, or not shown to be."),
)
VALIDITY = (
    _factor("funds_source", "VARCHAR", "source of the money", "资金来源",
            "own, bank (a loan or credit card of the lender's) or raised (from companies, staff or the public)."),
    _factor("professional_lender", "BOOLEAN", "professional lender", "职业放贷人", "The lender lends as a business."),
    _factor("illegal_use", "BOOLEAN", "illegal use", "用于违法活动", "The loan was for gambling or another offence."),
    _factor("lender_knew_use", "BOOLEAN", "lender knew the use", "出借人明知用途", "The lender knew of that use."),
)
DEFENCES = (
    _factor("admits_loan", "BOOLEAN", "admits the loan", "承认借款", "A defendant accepts that the loan was made."),
    _factor("denies_loan", "BOOLEAN", "denies the loan", "否认借款", "A defendant denies borrowing."),
    _factor("denies_receipt", "BOOLEAN", "denies receipt", "否认收款", "A defendant denies getting the money."),
    _factor("pleads_other_dealings", "BOOLEAN", "pleads other dealings", "抗辩系其他关系",
            "A defendant says that the money was an investment, a gift, a price or the like."),
    _factor("pleads_limitation", "BOOLEAN", "pleads limitation", "时效抗辩", "A defendant pleads that it is too late."),
    _factor("pleads_guarantee_expired", "BOOLEAN", "pleads guarantee expired", "保证期间抗辩",
            "A guarantor pleads that the period has passed."),
    _factor("pleads_not_joint_debt", "BOOLEAN", "pleads not a joint debt", "非共同债务抗辩",
            "A spouse pleads that the debt is the other's own."),
    _factor("pleads_excess_interest", "BOOLEAN", "pleads excess interest", "利息过高抗辩",
            "A defendant pleads that the interest or the penalty is too high."),
)

LOANS = Table(
    "loans",
    "a loan that is sued on; what is said of the case as a whole stands on each of its loans",
    ("doc_id", "loan_no"),
    (
        DOC_ID,
        LOAN_NO,
        *TERMS,
        *REPAID,
        *OTHERS_LIABLE,
        *VALIDITY,
        *DEFENCES,
        Column("borrowers", "VARCHAR[]", "Who is said to have borrowed, by their masked labels, such as 被告1."),
        Column("guarantors", "VARCHAR[]", "Who is said to have guaranteed it."),
    ),
)

LOAN_STATEMENTS = Table(
    "loan_statements",
    "what a value in `loans` rests on",
    ("doc_id", "loan_no", "factor"),
    (
        DOC_ID,
        LOAN_NO,
        Column("factor", "VARCHAR", "The column of `loans`."),
        Column("value", "VARCHAR", "The value as it was read, before any correction, in JSON."),
        *_SAID,
    ),
)

LOAN_EVENTS = Table(
    "loan_events",
    "a repayment, or another event that starts the limitation period afresh",
    ("doc_id", "event_no"),
    (
        DOC_ID,
        Column("event_no", "BIGINT", "The event's place in the case, from 1."),
        Column("loan_no", "BIGINT", "Its loan. Null if there are several and it names none; totals then go to loan 1."),
        Column("kind", "VARCHAR", "repayment, demand, guarantor_demand, promise or suit."),
        Column("happened_on", "DATE", "Its day, where stated in full."),
        Column("paid_cny", "BIGINT", "The sum of a repayment."),
        Column("purpose", "VARCHAR", "What a repayment was for: principal or interest; null where not stated."),
        *_SAID,
    ),
)

CLAIM_PARTS = Table(
    "claim_parts",
    "a sum that a claim asks for, or a period for which it asks interest or a penalty",
    ("doc_id", "claim_no", "part_no"),
    (
        DOC_ID,
        CLAIM_NO,
        Column("part_no", "BIGINT", "The part's place in the claim, from 1."),
        Column("head", "VARCHAR", "principal, interest, penalty, fees, total (several in one sum), or liability."),
        Column("asked_cny", "BIGINT", "The sum asked. On a period: what the plaintiff makes it come to."),
        Column("base_cny", "BIGINT", "The sum on which a period runs; null where the claim names none."),
        Column("asked_rate_pct", "DOUBLE", "Its rate, in percent a year."),
        Column("asked_multiple", "DOUBLE", "Its rate as a multiple of `benchmark`."),
        Column("benchmark", "VARCHAR", "lpr, bank (the bank's lending rate) or deposit."),
        Column("rate_as", "VARCHAR", "agreed or cap, where the claim names its rate only so, or limits it to the cap."),
        Column("starts", "VARCHAR", "date, or the event from which it runs: loan, due or filing. Null if not stated."),
        Column("starts_on", "DATE", "Its first day, where `starts` is date."),
        Column("ends", "VARCHAR", "date, or the event to which it runs: due, filing or payment. Null if not stated."),
        Column("ends_on", "DATE", "Its last day, where `ends` is date."),
        Column("overdue", "BOOLEAN", "It is asked for the time after default."),
        Column("against", "VARCHAR[]", "The defendants that it names, by their labels; empty where it names none."),
        Column("liable_as", "VARCHAR", "For liability: guarantor, general_guarantor, spouse, co_debtor or security."),
    ),
)
# fmt: on

TABLES = (LOANS, LOAN_STATEMENTS, LOAN_EVENTS, CLAIM_PARTS)
