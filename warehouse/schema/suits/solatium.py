"""Suits over a road death or injury, and what their solatium models publish: the same four tables for each."""

from warehouse.schema import appeals
from warehouse.schema.suit import SuitTables, Watch
from warehouse.schema.table import DOC_ID, IN_TRAINING, MODEL_VERSION, PLAINTIFF_NO, Column, Table
from warehouse.schema.taiwan import FACTORS, INJURY_FACTORS

BASELINE = "baseline"
"""The contribution that stands for the average plaintiff, from whom the factors lead to the prediction."""
NEIGHBOURS = 5
"""How many comparables a plaintiff gets."""
CLAIM_CAP = "claim_cap"
"""The contribution that takes a prediction down to the claim."""


def _predictions(name: str, row: str) -> Table:
    return Table(
        name,
        row,
        ("doc_id", "plaintiff_no"),
        (
            DOC_ID,
            PLAINTIFF_NO,
            Column("predicted_twd", "BIGINT", "The solatium expected before any deduction; never above the claim."),
            Column("low_twd", "BIGINT", "The lower end of the 80% range."),
            Column("high_twd", "BIGINT", "The upper end of the 80% range; never above the claim."),
            Column("basis", "VARCHAR", "with_claim; no_claim, from a model that uses no claim at all; or no_right."),
            Column("reason", "VARCHAR", "Why the law gives this plaintiff no solatium, so that it is 0; else null."),
            Column("out_of_range", "BOOLEAN", "The case lies outside the training data: the range may not hold."),
            Column("out_of_range_factors", "VARCHAR", "The factors that put it there, joined by commas."),
            MODEL_VERSION,
            IN_TRAINING,
        ),
    )


def _contributions(name: str) -> Table:
    return Table(
        name,
        "a factor's part in a prediction; a plaintiff's rows add up to predicted_twd, and parts of 0 are left out",
        ("doc_id", "plaintiff_no", "factor"),
        (
            DOC_ID,
            PLAINTIFF_NO,
            Column("factor", "VARCHAR", f"A column of the factors; `{BASELINE}`, the average; or `{CLAIM_CAP}`."),
            Column("contribution_twd", "BIGINT", "Its SHAP value: an association, never a cause."),
            MODEL_VERSION,
        ),
    )


def importance_table(name: str, measure: str = "fall in R²") -> Table:
    return Table(
        name,
        "a model's factor",
        ("model_version", "factor"),
        (
            MODEL_VERSION,
            Column("factor", "VARCHAR", "A column of the factors."),
            Column("importance", "DOUBLE", f"The mean {measure} on held-out cases when the factor is shuffled."),
            Column("importance_std", "DOUBLE", "Its standard deviation over the shuffles."),
            Column("rank", "BIGINT", "1 for the most important."),
        ),
    )


def _comparables(name: str) -> Table:
    return Table(
        name,
        "a decided plaintiff of another case who resembles this one",
        ("doc_id", "plaintiff_no", "rank"),
        (
            DOC_ID,
            PLAINTIFF_NO,
            Column("rank", "BIGINT", "1 for the nearest, up to 5; each is from a different case."),
            Column(
                "comparable_doc_id", "VARCHAR", "The decided plaintiff's document.", identifying=True, id_of="document"
            ),
            Column("comparable_plaintiff_no", "BIGINT", "That plaintiff's place in it."),
            Column("comparable_case_id", "VARCHAR", "That plaintiff's case.", identifying=True, id_of="case"),
            Column("distance", "DOUBLE", "0 for equal factors; a grade of injury apart is 1."),
            Column("comparable_claimed_twd", "BIGINT", "What that plaintiff claimed."),
            Column("comparable_awarded_twd", "BIGINT", "What the court fixed for that plaintiff."),
            MODEL_VERSION,
        ),
    )


def _suit(name: str, model: str, factors: Table, row: str, comparables: str) -> SuitTables:
    accuracy = Watch(
        "accuracy",
        f"""FROM {factors.name} JOIN {model}_predictions USING (doc_id, plaintiff_no)
            WHERE awarded_twd > 0 AND review IS NULL AND NOT in_training""",
        {
            f"{model} within its range": "(awarded_twd BETWEEN low_twd AND high_twd)::INT",
            f"{model} closeness": "least(awarded_twd, predicted_twd) / greatest(awarded_twd, predicted_twd)",
        },
    )
    return SuitTables(
        name=name,
        model=model,
        items=factors,
        inputs=(factors,),
        also_extracted=appeals.TABLES,
        outputs=(_predictions(f"{model}_predictions", row), _contributions(f"{model}_contributions")),
        importance=importance_table(f"{model}_importance"),
        comparables=_comparables(comparables),
        watches=(Watch.of_coverage(factors, "status = 'assessed'"), accuracy),
    )


DEATH = _suit("death", "damages", FACTORS, "a bereaved plaintiff", "comparables")
INJURY = _suit("injury", "injury", INJURY_FACTORS, "an injured plaintiff", "injury_comparables")
