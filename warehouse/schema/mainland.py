"""Mainland private-lending cases: what was asked, what was said, and what the court found."""

from warehouse.schema.factor import Factor, label
from warehouse.schema.table import CASE_ID, CLAIM_NO, DOC_ID, Column, Table, names

ROLES = ("judge", "plaintiff", "defendant", "other")
OUTCOMES = ("reject", "partial", "support")
CLAIM_KINDS = ("principal", "interest", "penalty", "guarantee", "fees", "other", "costs")
RELEASE = "cn_msjudge"
"""The `source_kind` of the MSJudge authors' release, whose texts have a space between words."""


def _names(spaced: str) -> tuple[str, ...]:
    return tuple(spaced.split())


# Each has a rule of its name, with examples, in extractors/mainland/cues.py.
PLAINTIFF_CUES = _names(
    "note no_note rate_agreed usurious one_borrower agreed_orally penalty_agreed fees_agreed loan_period due_date "
    "part_repaid several_loans restated cash transfer deducted spouses guarantor guarantee_period mortgage_registered "
    "platform amended"
)
DEFENCE_CUES = _names(
    "defends admits cannot_pay denies_loan denies_receipt other_dealings tainted repaid names_sum settled "
    "received_less disputes_interest time_barred guarantee_lapsed not_my_debt asks_dismissal"
)
CLAIM_CUES = _names(
    "asks_interest asks_penalty asks_lawyer asks_minor_costs asks_among_costs asks_interest_sum asks_overdue_interest "
    "asks_from_suit asks_from_loan asks_of_several asks_priority asks_odd_sum"
)
DATE_CUES = ("states_start", "starts_on_named_day", "starts_on_first_day", "starts_day_after")

FINDINGS = tuple(
    Factor(name, "BOOLEAN", "case", "at_ruling", label(*words), f"The court finds that {it}; null where unknown.")
    for name, *words, it in (
        ("loan_established", "loan established", "借贷成立", "a valid loan was made"),
        ("agreed_loan_period", "loan period agreed", "约定借期", "a length of the loan was agreed"),
        ("term_of_repayment", "repayment date agreed", "约定还款期限", "a date or schedule for repayment was agreed"),
        ("interest_dispute", "interest agreed", "约定利息", "an interest rate was agreed"),
        ("liquidated_damages", "penalty agreed", "约定违约金", "a penalty for breach was agreed"),
        ("repayment_behavior", "partly repaid", "还款行为", "some principal or interest was repaid"),
        ("guarantee_liability", "guarantor liable", "保证责任", "a guarantor is liable"),
        ("term_of_guarantee", "guarantee period agreed", "约定保证期间", "a guarantee period was agreed"),
        ("couple_debt", "spouses' joint debt", "夫妻共同债务", "the debt is the spouses' joint debt"),
        ("limitation_of_action", "time-barred", "超过诉讼时效", "the claim, or part of it, is time-barred"),
    )
)
FACTS = names(FINDINGS)

# fmt: off
CASES = Table(
    "cases",
    "a private-lending case",
    ("doc_id",),
    (
        DOC_ID,
        CASE_ID,
        Column("status", "VARCHAR", "decided, or open where no judgment is known."),
        Column("source_kind", "VARCHAR", "The kind of the document that doc_id names; cn_msjudge for the release."),
        Column(
            "record_no", "BIGINT", "For the MSJudge release, the record's place in its file, from 1.", identifying=True
        ),
        Column("input_kind", "VARCHAR", "What the utterances are: hearing, or pleadings where there is no hearing."),
        Column("court", "VARCHAR", "The court."),
        Column("province", "VARCHAR", "The court's province, as 浙江, from its name or the case number."),
        Factor(
            "decided_on", "DATE", "case", "at_ruling", label("judgment date", "裁判日期"), "The date of the judgment."
        ),
        Factor("filed_on", "DATE", "case", "before_ruling", label("filed on", "起诉日期"),
               "The day on which the complaint is signed or the court accepted it; null where no document states it."),
        Factor("pending_on", "DATE", "case", "before_ruling", label("pending on", "在审日期"),
               "A day on which the case was pending: that of its filing or hearing, else 1 July of its number's year, "
               "else, for a judgment, the latest date in the pleadings. Null for an undated draft."),
        Column("currency", "VARCHAR", "Of the principal claimed: CNY, USD, HKD… Other currencies give no sum in CNY."),
        Factor("defendant_absent", "BOOLEAN", "case", "before_ruling", label("defendant absent", "被告缺席"),
               "No defendant came to the hearing; null for a complaint alone.",
               missing="false"),
        Factor("principal_claimed_cny", "BIGINT", "case", "before_ruling", label("principal claimed", "诉请本金"),
               "The principal asked in the final prayer."),
        Factor("principal_awarded_cny", "BIGINT", "case", "at_ruling", label("principal awarded", "判付本金"),
               "The principal that the ruling orders to be repaid."),
        Column("review", "VARCHAR", "Why a person should check the case against its text; null if nothing is amiss."),
        *FINDINGS,
        # A text, so no factor. Only a model that was trained with --fact-summary reads it.
        Column("fact_summary", "VARCHAR", "The court's findings of fact, with names masked.", identifying=True),
        Factor("plaintiff_cues", "VARCHAR[]", "case", "before_ruling", label("plaintiff's cues", "原告陈述要点"),
               f"The wordings that the plaintiff uses besides the claims, out of: {', '.join(PLAINTIFF_CUES)}."),
        Factor("plaintiff_characters", "BIGINT", "case", "before_ruling", label("plaintiff's length", "原告陈述字数"),
               "The number of characters in what the plaintiff says besides the claims."),
        Factor("defence_cues", "VARCHAR[]", "case", "before_ruling", label("defence's cues", "被告答辩要点"),
               f"The wordings that the defendants use, out of: {', '.join(DEFENCE_CUES)}."),
        Factor("defence_characters", "BIGINT", "case", "before_ruling", label("defence's length", "被告答辩字数"),
               "The number of characters in what the defendants say."),
    ),
)

CLAIMS = Table(
    "claims",
    "a claim of the plaintiff's final prayer",
    ("doc_id", "claim_no"),
    (
        DOC_ID,
        CLAIM_NO,
        Factor("kind", "VARCHAR", "claim", "before_ruling", label("kind of claim", "请求类型"),
               "principal, interest, penalty, guarantee, fees, other, or costs (court costs only)."),
        Column("text", "VARCHAR", "The claim's words, with names masked.", identifying=True),
        Factor("amount_cny", "BIGINT", "claim", "before_ruling", label("sum claimed", "请求金额"),
               "The sum that the claim asks for under its own kind; for the principal, else the total with interest."),
        Factor("annual_rate_pct", "DOUBLE", "claim", "before_ruling", label("annual rate", "年利率"),
               "The highest rate that the claim states as a number, in percent a year."),
        Factor("benchmark_multiple", "DOUBLE", "claim", "before_ruling", label("bank rate multiple", "基准利率倍数"),
               "The multiple of the bank rate or LPR that it asks; 1 for that rate."),
        Factor("outcome", "VARCHAR", "claim", "at_ruling", label("outcome", "裁判结果"),
               "support, partial or reject; null for costs, open cases and where unsure."),
        Factor("granted_cny", "BIGINT", "claim", "at_ruling", label("sum granted", "判付金额"),
               "The sum ordered for what amount_cny asks; 0 if rejected, null where the order names none for it."),
        Factor("granted_rate_pct", "DOUBLE", "claim", "at_ruling", label("rate granted", "判付年利率"),
               "The highest rate ordered, in percent a year; a multiple of the LPR or bank rate is valued on its day."),
        Factor("granted_benchmark_multiple", "DOUBLE", "claim", "at_ruling", label("multiple granted", "判付利率倍数"),
               "The multiple of the bank rate or LPR that is ordered; 1 for that rate."),
        Factor("cues", "VARCHAR[]", "claim", "before_ruling", label("claim's cues", "请求要点"),
               f"The wordings found in the claim, out of: {', '.join(CLAIM_CUES)}."),
        Factor("date_cues", "VARCHAR[]", "claim", "before_ruling", label("start of interest", "起息日要点"),
               "states_start if the claim runs from a stated day; starts_on_named_day, starts_on_first_day and "
               "starts_day_after if that is a day that the plaintiff names, the earliest one, or the day after one."),
    ),
)
# fmt: on

UTTERANCES = Table(
    "utterances",
    "a turn of speech, or a passage of the pleadings",
    ("doc_id", "utterance_no"),
    (
        DOC_ID,
        Column("utterance_no", "BIGINT", "The turn's place in the case, from 1."),
        Column("role", "VARCHAR", "judge, plaintiff, defendant or other."),
        Column("text", "VARCHAR", "The words, with names masked.", identifying=True),
    ),
)

TABLES = (CASES, CLAIMS, UTTERANCES)
