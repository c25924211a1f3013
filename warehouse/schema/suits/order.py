"""The whole account of a road-accident suit, and what the model of the sum ordered publishes."""

from warehouse.schema.accounts import ACCOUNTS, HEADS
from warehouse.schema.suit import SuitTables, Watch
from warehouse.schema.suits.solatium import importance_table
from warehouse.schema.table import DOC_ID, IN_TRAINING, MODEL_VERSION, PLAINTIFF_NO, Column, Table
from warehouse.schema.taiwan import FACTORS, INJURY_FACTORS

USUAL_FAULT, UNSTATED_DEDUCTIONS = "victim_fault", "unstated_deductions"
LIMITS, SMALL_FACTORS = "prayer_or_nothing", "small_factors"
NOTHING_CLAIMED = "nothing_claimed"

# fmt: off
ACCOUNT_PREDICTIONS = Table(
    "account_predictions",
    "a plaintiff in `accounts`; the sums are null where neither a prayer nor a head was read",
    ("doc_id", "plaintiff_no"),
    (
        DOC_ID,
        PLAINTIFF_NO,
        Column("predicted_twd", "BIGINT",
               "The median of the sum ordered: the predicted heads less fault and deductions, from 0 to the prayer."),
        Column("expected_twd", "BIGINT", "Its mean. Add these up for a reserve."),
        Column("low_twd", "BIGINT", "The lower end of the 80% range."),
        Column("high_twd", "BIGINT", "The upper end of the 80% range; never above the prayer."),
        Column("predicted_fault_percent", "DOUBLE", "The victim's share of fault that goes with the median."),
        Column("predicted_deduction_twd", "BIGINT", "The insurance and payments that go with the median."),
        Column("out_of_range", "BOOLEAN", "The case lies outside the training data: the range may not hold."),
        Column("out_of_range_factors", "VARCHAR", "What puts it there, joined by commas."),
        MODEL_VERSION,
        IN_TRAINING,
    ),
)

HEAD_PREDICTIONS = Table(
    "head_predictions",
    "a head that a plaintiff claims; `other` includes what is prayed for under no head",
    ("doc_id", "plaintiff_no", "head"),
    (
        DOC_ID,
        PLAINTIFF_NO,
        Column("head", "VARCHAR", "As in `heads`."),
        Column("predicted_twd", "BIGINT", "The sum allowed that goes with the median order, before any deduction."),
        Column("low_twd", "BIGINT", "The lower end of its 80% range, given that the defendant is liable."),
        Column("high_twd", "BIGINT", "The upper end; never above the claim."),
        MODEL_VERSION,
    ),
)

ORDER_CONTRIBUTIONS = Table(
    "order_contributions",
    "a factor's part in a predicted order; a plaintiff's rows add up to predicted_twd",
    ("doc_id", "plaintiff_no", "factor"),
    (
        DOC_ID,
        PLAINTIFF_NO,
        Column("factor", "VARCHAR",
               f"A factor, or a ratio of two; `{USUAL_FAULT}`, the usual share; `{UNSTATED_DEDUCTIONS}`; `{LIMITS}`, "
               f"the cap and the floor; or `{SMALL_FACTORS}`, all parts under 0.5% of the heads."),
        Column("contribution_twd", "BIGINT",
               "For a claim, what is usually allowed of it; else a SHAP value: an association, never a cause."),
        MODEL_VERSION,
    ),
)
# fmt: on

ORDER_IMPORTANCE = importance_table("order_importance", "rise in MAE, as a share of it,")

_ACCURACY = Watch(
    "accuracy",
    """FROM accounts JOIN account_predictions USING (doc_id, plaintiff_no)
       WHERE ordered_twd NOT NULL AND predicted_twd NOT NULL AND review IS NULL AND NOT in_training""",
    {
        "order within its range": "(ordered_twd BETWEEN low_twd AND high_twd)::INT",
        "order closeness": "(least(ordered_twd, predicted_twd) + 1) / (greatest(ordered_twd, predicted_twd) + 1)",
    },
)
_RECONCILED = Watch(
    "coverage", "FROM accounts WHERE reconciles NOT NULL", {"accounts that reconcile": "reconciles::INT"}
)

ORDER = SuitTables(
    name="account",
    model="order",
    items=ACCOUNTS,
    inputs=(ACCOUNTS, FACTORS, INJURY_FACTORS),
    also_extracted=(HEADS,),
    outputs=(ACCOUNT_PREDICTIONS, HEAD_PREDICTIONS, ORDER_CONTRIBUTIONS),
    importance=ORDER_IMPORTANCE,
    watches=(Watch.of_coverage(ACCOUNTS, "status = 'decided'"), _RECONCILED, _ACCURACY),
)
