"""Private-lending suits, and what MSJudge says of one: its claims' outcomes, its facts, and each claim's attention."""

from warehouse.schema.mainland import CASES, CLAIMS, UTTERANCES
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
        Column(
            "outcome",
            "VARCHAR",
            "The predicted outcome: reject, partial or support. A class-balanced model names a rare outcome once its "
            "probability is well above the usual, even if another's is higher.",
        ),
        Column("likeliest", "VARCHAR", "The outcome with the highest probability."),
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

LENDING = SuitTables(
    name="lending",
    model="msjudge",
    items=CLAIMS,
    condition="kind IS DISTINCT FROM 'costs'",
    inputs=(CASES, CLAIMS, UTTERANCES),
    outputs=(CLAIM_PREDICTIONS, FACT_PREDICTIONS, CLAIM_IMPORTANCE),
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
