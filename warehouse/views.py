"""Ready answers to the usual questions, published beside the tables."""

from typing import NamedTuple


class View(NamedTuple):
    name: str
    row: str
    """What one row is."""
    sql: str


def _plaintiffs(harm: str, factors: str, predictions: str) -> str:
    return f"""SELECT '{harm}' AS harm, doc_id, plaintiff_no, case_id, court, year, status, review, relation,
                      claimed_twd, awarded_twd, predicted_twd, low_twd, high_twd, out_of_range, model_version,
                      in_training
               FROM {factors} LEFT JOIN {predictions} USING (doc_id, plaintiff_no)"""


def _awards_by(column: str) -> View:
    return View(
        f"awards_by_{column}",
        f"the awards for a death, or for an injury, by {column}",
        f"""SELECT harm, {column}, count(DISTINCT case_id) AS cases, count(*) AS plaintiffs,
                   quantile_cont(awarded_twd, 0.25)::BIGINT AS lower_quartile_twd,
                   median(awarded_twd)::BIGINT AS median_twd,
                   quantile_cont(awarded_twd, 0.75)::BIGINT AS upper_quartile_twd,
                   avg(awarded_twd)::BIGINT AS mean_twd,
                   round(median(awarded_twd / nullif(claimed_twd, 0)), 2) AS median_share_of_claim
            FROM awards GROUP BY ALL ORDER BY harm, {column}""",
    )


VIEWS = (
    View(
        "solatium",
        "a bereaved or injured plaintiff, with claim, award and prediction",
        f"""{_plaintiffs("death", "factors", "damages_predictions")}
            UNION ALL {_plaintiffs("injury", "injury_factors", "injury_predictions")}""",
    ),
    View(
        "awards",
        "a plaintiff of `solatium` who has an award and is not flagged for review",
        "FROM solatium WHERE status = 'assessed' AND review IS NULL AND awarded_twd IS NOT NULL",
    ),
    *map(_awards_by, ("court", "year", "relation")),
    View(
        "largest_surprises",
        "an award in a case that the model was not trained on, the furthest from its prediction first",
        """SELECT harm, doc_id, plaintiff_no, case_id, court, year, relation, claimed_twd, awarded_twd, predicted_twd,
                  low_twd, high_twd, awarded_twd - predicted_twd AS surprise_twd,
                  awarded_twd BETWEEN low_twd AND high_twd AS within_range
           FROM awards WHERE NOT in_training ORDER BY abs(surprise_twd) DESC, doc_id, plaintiff_no, harm""",
    ),
    View(
        "claims_at_risk",
        "a claim of an open mainland case that is more likely than not to be cut or rejected, the riskiest first",
        """SELECT doc_id, case_id, claim_no, kind, amount_cny, p.outcome AS predicted_outcome,
                  round(1 - p_support, 3) AS p_not_in_full, round(p_reject, 3) AS p_reject, text
           FROM cases JOIN claims USING (doc_id) JOIN claim_predictions p USING (doc_id, claim_no)
           WHERE status = 'open' AND p_support < 0.5 ORDER BY p_support, doc_id, claim_no""",
    ),
    View(
        "rows_to_review",
        "a plaintiff whose row the extractor doubts, or an uncertain fact of an open case",
        """SELECT CASE harm WHEN 'death' THEN 'factors' ELSE 'injury_factors' END AS subject, doc_id,
                  plaintiff_no, review AS reason,
                  claimed_twd, awarded_twd
           FROM solatium WHERE review IS NOT NULL
           UNION ALL BY NAME
           SELECT 'fact_predictions' AS subject, doc_id, fact || ' is uncertain' AS reason
           FROM fact_predictions JOIN cases USING (doc_id)
           WHERE status = 'open' AND band = 'uncertain' AND NOT corrected
           ORDER BY ALL""",
    ),
)
