"""Mainland private-lending cases: what was asked, what was said, and what the court found."""

from warehouse.schema.factor import Factor, label
from warehouse.schema.table import CASE_ID, CLAIM_NO, DOC_ID, Column, Table, names

ROLES = ("judge", "plaintiff", "defendant", "other")
OUTCOMES = ("reject", "partial", "support")
CLAIM_KINDS = ("principal", "interest", "penalty", "guarantee", "fees", "other", "costs")
INPUT_KINDS = ("hearing", "pleadings")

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

CASES = Table(
    "cases",
    "a private-lending case",
    ("doc_id",),
    (
        DOC_ID,
        CASE_ID,
        Column("status", "VARCHAR", "decided, or open where no judgment is known."),
        Column("source_kind", "VARCHAR", "The kind of the document that doc_id names; cn_msjudge for the release."),
        Column("record_no", "BIGINT", "For the MSJudge release, the record's place in its file, from 1."),
        Column("input_kind", "VARCHAR", "What the utterances are: hearing, or pleadings where there is no hearing."),
        Column("court", "VARCHAR", "The court."),
        Column("decided_on", "DATE", "The date of the judgment."),
        Column(
            "pending_on",
            "DATE",
            "A day on which the case was pending: that of its filing or hearing, else 1 July of its number's year, "
            "else the latest date in the pleadings. Known before the ruling.",
        ),
        Column("defendant_absent", "BOOLEAN", "No defendant came to the hearing; null for a complaint alone."),
        Column("principal_claimed_cny", "BIGINT", "The principal asked in the final prayer."),
        Column("principal_awarded_cny", "BIGINT", "The principal that the ruling orders to be repaid."),
        *FINDINGS,
        Column("fact_summary", "VARCHAR", "The court's findings of fact, with names masked.", identifying=True),
    ),
)

CLAIMS = Table(
    "claims",
    "a claim of the plaintiff's final prayer",
    ("doc_id", "claim_no"),
    (
        DOC_ID,
        CLAIM_NO,
        Column("kind", "VARCHAR", "principal, interest, penalty, guarantee, fees, other, or costs (court costs only)."),
        Column("text", "VARCHAR", "The claim's words, with names masked.", identifying=True),
        Column("amount_cny", "BIGINT", "The first sum that the claim asks for."),
        Column("annual_rate_pct", "DOUBLE", "The highest rate that the claim states as a number, in percent a year."),
        Column("benchmark_multiple", "DOUBLE", "The multiple of the bank rate or LPR that it asks; 1 for that rate."),
        Column("outcome", "VARCHAR", "support, partial or reject; null for costs, open cases and where unsure."),
    ),
)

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

DECIDED_BY_COURT = ("decided_on", "principal_awarded_cny", *FACTS, "fact_summary", "outcome")
"""Columns that are labels and never a model's input (the paper's fact-summary setting aside)."""
