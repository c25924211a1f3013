"""Private-lending suits: what the law says of one and what is owed, and what MSJudge predicts."""

from warehouse.schema import loans
from warehouse.schema.mainland import CASES, CLAIMS, UTTERANCES
from warehouse.schema.rates import LPR_FIXINGS
from warehouse.schema.suit import SuitTables, Watch
from warehouse.schema.table import CLAIM_NO, DOC_ID, IN_TRAINING, MODEL_VERSION, Column, Table

_SCOPE = (
    Column("input_kind", "VARCHAR", "What the model read: hearing, pleadings or fact_summary."),
    Column(
        "trained_on_input_kind", "BOOLEAN", "The model was trained on that kind of input; if not, it is unmeasured."
    ),
    Column(
        "trained_on_period",
        "BOOLEAN",
        "The model was trained on cases of about that year, under the same cap on interest. Null where undated.",
    ),
)

CLAIM_PREDICTIONS = Table(
    "claim_predictions",
    "a claim, other than for court costs",
    ("doc_id", "claim_no"),
    (
        DOC_ID,
        CLAIM_NO,
        Column("outcome", "VARCHAR", "The likeliest outcome: reject, partial or support."),
        Column(
            "balanced_outcome",
            "VARCHAR",
            "The class-balanced outcome, which names a rare one once its probability is well above the usual.",
        ),
        Column("p_reject", "DOUBLE", "The calibrated probability that nothing of the claim is granted."),
        Column("p_partial", "DOUBLE", "The calibrated probability that it is granted in part."),
        Column("p_support", "DOUBLE", "The calibrated probability that it is granted as asked."),
        *_SCOPE,
        Column("facts_corrected", "BIGINT", "How many of the case's facts a person set for this prediction."),
        MODEL_VERSION,
        IN_TRAINING,
    ),
)

FACT_PREDICTIONS = Table(
    "fact_predictions",
    "one of a case's ten facts",
    ("doc_id", "fact"),
    (
        DOC_ID,
        Column("fact", "VARCHAR", "The fact, named as its column in `cases`."),
        Column("probability", "DOUBLE", "That the court finds it, before any correction. Null if never learned."),
        Column("band", "VARCHAR", "certain above 0.7, likely above 0.55, uncertain from 0.45 to 0.55, else unlikely."),
        Column(
            "value", "BOOLEAN", "What the claims were predicted with: the correction, else the probability rounded."
        ),
        Column("corrected", "BOOLEAN", "A person set `value`."),
        *_SCOPE,
        MODEL_VERSION,
        IN_TRAINING,
    ),
)

CLAIM_IMPORTANCE = Table(
    "claim_importance",
    "a claim's attention to an utterance, a fact, a claim or a word",
    ("doc_id", "claim_no", "source", "rank"),
    (
        DOC_ID,
        CLAIM_NO,
        Column(
            "source",
            "VARCHAR",
            "utterance (the 20 heaviest), fact (all ten), claim (the 20 heaviest, itself included), "
            "word (the debate's 5 key words for this claim) or claim_word (3 of the claim's own).",
        ),
        Column("rank", "BIGINT", "The place by weight among this claim's rows of that source, from 1."),
        Column("source_no", "BIGINT", "The utterance_no or claim_no attended to; null for facts and words."),
        Column("label", "VARCHAR", "The fact's name or the word; null for utterances and claims."),
        Column("weight", "DOUBLE", "The share of attention. Those of a source add up to 1, less what is left out."),
        MODEL_VERSION,
    ),
)

_LOAN_NO = Column("loan_no", "BIGINT", "The loan in `loans`.")

CLAIM_FINDINGS = Table(
    "claim_findings",
    "a rule of law that bears on a claim, from the parties' words alone",
    ("doc_id", "claim_no", "finding_no"),
    (
        DOC_ID,
        CLAIM_NO,
        Column("finding_no", "BIGINT", "Its place among the claim's findings, the weightiest first, from 1."),
        _LOAN_NO,
        Column("rule", "VARCHAR", "The rule, such as interest_cap or limitation."),
        Column("reason", "VARCHAR", "How the rule applies, such as above_cap or limitation_if_pleaded."),
        Column("article", "VARCHAR", "Its articles, as in force for this case."),
        Column("article_zh", "VARCHAR", "The same in Chinese."),
        Column(
            "effect",
            "VARCHAR",
            "rejects or reduces where the facts need no proof; risk where it turns on proof, a plea or discretion; "
            "none where the rule is met.",
        ),
        Column(
            "decides", "VARCHAR", "The outcome that it settles, if any. The first such finding sets the prediction."
        ),
        Column("because", "VARCHAR", "Why, in a sentence."),
        Column("because_zh", "VARCHAR", "The same in simplified Chinese."),
        Column("quote", "VARCHAR", "The words that it rests on, with names masked.", identifying=True),
        MODEL_VERSION,
    ),
)

DEBTS = Table(
    "debts",
    "what is owed in a private-lending case, on the facts that need no proof and no more than is claimed",
    ("doc_id",),
    (
        DOC_ID,
        Column(
            "reckoned_to", "DATE", "Interest runs up to this day. As published: `filed_on`, or a later repayment's day."
        ),
        Column("filed_on", "DATE", "The day on which the suit is taken to have been filed."),
        Column(
            "filed_basis",
            "VARCHAR",
            "stated; hearing (its day); case_number (1 July of its year); last_pleaded (the last date in the "
            "pleadings); or assumed, for an undated draft.",
        ),
        Column("principal_due_cny", "BIGINT", "The principal owed; null if it cannot be worked out."),
        Column("interest_due_cny", "BIGINT", "Interest and penalty owed; null if they cannot be worked out."),
        Column(
            "missing", "VARCHAR[]", "What a null sum lacks: face_cny, lent_on, due_on, rate_pct, repaid_on, currency."
        ),
        Column("rates_outdated", "BOOLEAN", "It needs the LPR of a day past the table's end, and used the last one."),
        Column("note", "VARCHAR", "Those two in words, and whether no interest is claimed."),
        Column("note_zh", "VARCHAR", "The same in simplified Chinese."),
        MODEL_VERSION,
    ),
)

ENTRIES = {
    "lent": "出借",
    "balance_claimed": "原告主张的本金",
    "interest": "计息",
    "penalty": "违约金",
    "repayment": "还款",
    "monthly_interest": "按月付息（推算）",
    "interest_paid": "利息已付清",
    "above_cap": "超出上限的欠息",
    "not_claimed": "未请求的利息",
    "compound_limit": "超出复利上限",
    "principal_claimed": "以请求的本金为限",
    "settled": "已清偿",
    "unenforceable": "不予支持",
}
"""The kinds of line in a schedule, with their Chinese."""

DEBT_SCHEDULE = Table(
    "debt_schedule",
    "a step in working out a debt",
    ("doc_id", "line_no"),
    (
        DOC_ID,
        Column("line_no", "BIGINT", "The line's place in the case's schedule, from 1."),
        _LOAN_NO,
        Column("entry", "VARCHAR", f"One of: {', '.join(ENTRIES)}."),
        Column("starts_on", "DATE", "A period's first day, or the day of the loan or of a payment."),
        Column("ends_on", "DATE", "A period's last day."),
        Column("days", "BIGINT", "Its days, both ends included. A year has 365."),
        Column("base_cny", "BIGINT", "The sum on which interest runs, or that was lent."),
        Column("agreed_rate_pct", "DOUBLE", "The agreed interest and running penalty, in percent a year."),
        Column("cap_pct", "DOUBLE", "The cap for the period."),
        Column("rate_pct", "DOUBLE", "The rate applied."),
        Column("interest_cny", "BIGINT", "What the line adds to the interest owed."),
        Column("paid_cny", "BIGINT", "A payment."),
        Column("to_interest_cny", "BIGINT", "Its part that meets interest."),
        Column("to_principal_cny", "BIGINT", "Its part that meets principal."),
        Column("principal_owed_cny", "BIGINT", "The loan's principal after this line."),
        Column("interest_owed_cny", "BIGINT", "Its interest after this line; negative if paid ahead."),
    ),
)

LENDING = SuitTables(
    name="lending",
    model="msjudge",
    items=CLAIMS,
    condition="kind IS DISTINCT FROM 'costs'",
    inputs=(CASES, CLAIMS, UTTERANCES, *loans.TABLES),
    outputs=(CLAIM_PREDICTIONS, FACT_PREDICTIONS, CLAIM_IMPORTANCE, CLAIM_FINDINGS, DEBTS, DEBT_SCHEDULE),
    references=(LPR_FIXINGS,),
    receipts=FACT_PREDICTIONS,
    watches=(
        Watch("coverage", "FROM claims WHERE kind <> 'costs'", {"claims.outcome": "(outcome NOT NULL)::INT"}),
        Watch(
            "accuracy",
            """SELECT doc_id, c.outcome = p.outcome AS is_right FROM claims c JOIN claim_predictions p
               USING (doc_id, claim_no) WHERE c.outcome NOT NULL AND NOT in_training""",
            {"msjudge outcomes right": "is_right::INT"},
        ),
    ),
)
