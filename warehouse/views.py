"""Ready answers to the usual questions, published beside the tables."""

from typing import NamedTuple

from warehouse.schema.courts import CODES, cited_name, full_name
from warehouse.schema.prices import FIRST_YEAR, INDEX, LAST_YEAR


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


def todays_prices_sql(twd: str, year: str) -> str:
    """As `in_todays_prices`."""
    place = f"least(greatest(coalesce({year}, {LAST_YEAR}), {FIRST_YEAR}), {LAST_YEAR}) - {FIRST_YEAR - 1}"
    return f"round({twd} * {INDEX[-1]} / {list(INDEX)}[{place}]::DOUBLE)::BIGINT"


def _awards_by(name: str, columns: str) -> View:
    return View(
        f"awards_by_{name}",
        f"the awards at first instance for a death, or for an injury, by {name}",
        f"""SELECT harm, {columns}, count(DISTINCT case_id) AS cases, count(*) AS plaintiffs,
                   quantile_cont(awarded_twd, 0.25)::BIGINT AS lower_quartile_twd,
                   median(awarded_twd)::BIGINT AS median_twd,
                   quantile_cont(awarded_twd, 0.75)::BIGINT AS upper_quartile_twd,
                   avg(awarded_twd)::BIGINT AS mean_twd,
                   round(median(awarded_twd / nullif(claimed_twd, 0)), 2) AS median_share_of_claim,
                   median(awarded_today_twd)::BIGINT AS median_today_twd,
                   count(appeal) AS appealed, count(*) FILTER (appeal = 'changed') AS changed_on_appeal
            FROM awards {"JOIN courts USING (court) WHERE judge NOT NULL" if name == "judge" else ""}
            GROUP BY ALL ORDER BY ALL""",
    )


_COURTS = ", ".join(
    f"('{code}{docket}', '{full_name(code)}', '{cited_name(code)}')" for code in CODES for docket in "VM"
)
_AWARDED = " UNION ALL ".join(
    f"""SELECT '{harm}' AS harm, doc_id, plaintiff_no, relation, claimed_twd, awarded_twd FROM {table}
        WHERE doc_id IN (SELECT first_instance_doc_id FROM appeals)"""
    for harm, table in (("death", "factors"), ("injury", "injury_factors"))
)
# No name is stored, so a sum goes to a plaintiff only where no other reading would give that plaintiff another.
_AWARD_APPEALS = f"""
    WITH latest AS (
        SELECT first_instance_doc_id AS doc_id, a.doc_id AS appeal_doc_id, citation AS appeal_citation, result
        FROM appeals a JOIN documents USING (doc_id)
        WHERE first_instance_doc_id NOT NULL AND (instance = 2 OR result IS DISTINCT FROM 'dismissed')
        QUALIFY row_number() OVER (PARTITION BY first_instance_doc_id ORDER BY decided_on DESC, a.doc_id DESC) = 1
    ), firsts AS (
        SELECT *, count(*) OVER (PARTITION BY doc_id) AS plaintiffs,
               count(*) OVER (PARTITION BY doc_id, harm, relation, claimed_twd) AS alike,
               list_sort(list(awarded_twd) OVER (PARTITION BY doc_id)) AS sums
        FROM ({_AWARDED})
    ), pairs AS (
        SELECT f.*, latest.* EXCLUDE (doc_id), award_no, sentence, s.awarded_twd AS stated,
               coalesce(s.awarded_twd, f.awarded_twd + added_twd) AS new,
               s.harm = f.harm AND s.relation IS NOT DISTINCT FROM f.relation AND s.claimed_twd = f.claimed_twd AS fits
        FROM firsts f JOIN latest USING (doc_id) LEFT JOIN appeal_awards s ON s.doc_id = appeal_doc_id
    ), matched AS (
        SELECT harm, doc_id, plaintiff_no, awarded_twd, appeal_doc_id, appeal_citation, result,
               CASE WHEN count(award_no) = plaintiffs AND count(DISTINCT new) = 1 THEN min(new)
                    WHEN count(*) FILTER (fits) = alike AND count(DISTINCT new) FILTER (fits) = 1
                        THEN min(new) FILTER (fits)
                    WHEN list_sort(list(stated)) = sums THEN awarded_twd END AS appeal_awarded_twd,
               list(new) AS news, list(sentence) AS sentences
        FROM pairs
        GROUP BY harm, doc_id, plaintiff_no, awarded_twd, appeal_doc_id, appeal_citation, result,
                 plaintiffs, alike, sums
    )
    SELECT harm, doc_id, plaintiff_no,
           CASE WHEN result = 'remanded' THEN 'remanded'
                WHEN appeal_awarded_twd <> coalesce(awarded_twd, 0) THEN 'changed'
                WHEN appeal_awarded_twd = awarded_twd OR result = 'dismissed' THEN 'upheld'
                ELSE 'unread' END AS appeal,
           appeal_awarded_twd, appeal_doc_id, appeal_citation,
           if(appeal_awarded_twd NOT NULL, sentences[list_position(news, appeal_awarded_twd)], NULL) AS appeal_sentence
    FROM matched"""
_FATE = "appeal, appeal_awarded_twd"

VIEWS = (
    View(
        "courts",
        "a Taiwanese court's code, with its name today and the court under which it is cited",
        f"FROM (VALUES {_COURTS}) AS courts(court, court_name, cited_as)",
    ),
    View(
        "award_appeals",
        "a plaintiff whose judgment was appealed: the solatium was upheld, changed or remanded, or its fate is unread",
        _AWARD_APPEALS,
    ),
    View(
        "solatium",
        "a bereaved or injured plaintiff, with claim, award, prediction, citation and fate on appeal",
        f"""SELECT p.*, {todays_prices_sql("awarded_twd", "year")} AS awarded_today_twd, {_FATE},
                   citation, courts.court_name, judge
            FROM ({_plaintiffs("death", "factors", "damages_predictions")}
                  UNION ALL {_plaintiffs("injury", "injury_factors", "injury_predictions")}) p
            LEFT JOIN award_appeals USING (harm, doc_id, plaintiff_no) LEFT JOIN courts USING (court)
            LEFT JOIN (SELECT doc_id, citation, judge FROM documents WHERE kind NOT NULL) USING (doc_id)""",
    ),
    View(
        "awards",
        "a plaintiff of `solatium` who has an award and is not flagged for review",
        "FROM solatium WHERE status = 'assessed' AND review IS NULL AND awarded_twd IS NOT NULL",
    ),
    _awards_by("court", "court, court_name"),
    _awards_by("year", "year"),
    _awards_by("relation", "relation"),
    _awards_by("judge", "cited_as AS court_name, judge"),
    View(
        "appeals_by_judge",
        "a Taiwanese judge of first instance, with the judgments that the home holds and their appeals",
        """SELECT cited_as AS court_name, judge, count(DISTINCT d.case_id) AS cases,
                  count(DISTINCT d.case_id) FILTER (a.doc_id NOT NULL) AS appealed,
                  count(DISTINCT d.case_id) FILTER (result IN ('changed', 'remanded')) AS set_aside
           FROM documents d JOIN courts USING (court) LEFT JOIN appeals a ON first_instance_doc_id = d.doc_id
           WHERE judge NOT NULL AND d.doc_id NOT IN (SELECT doc_id FROM appeals) GROUP BY ALL ORDER BY ALL""",
    ),
    View(
        "claims_by_judge",
        "a mainland judge's claims of one kind, by outcome",
        """SELECT court_name, judge, claims.kind, count(DISTINCT doc_id) AS cases, count(*) AS claims,
                  count(*) FILTER (outcome = 'support') AS granted,
                  count(*) FILTER (outcome = 'partial') AS granted_in_part,
                  count(*) FILTER (outcome = 'reject') AS rejected
           FROM claims JOIN documents USING (doc_id) WHERE judge NOT NULL AND outcome NOT NULL
           GROUP BY ALL ORDER BY ALL""",
    ),
    View(
        "precedents",
        "a row of `comparables` or `injury_comparables`, with its citation and its fate on appeal",
        f"""SELECT c.* EXCLUDE (model_version), awarded_today_twd AS comparable_awarded_today_twd, citation, {_FATE}
            FROM (SELECT 'death' AS harm, * FROM comparables UNION ALL SELECT 'injury', * FROM injury_comparables) c
            JOIN solatium s
            ON s.harm = c.harm AND s.doc_id = comparable_doc_id AND s.plaintiff_no = comparable_plaintiff_no""",
    ),
    View(
        "largest_surprises",
        "an award in a case that the model was not trained on, the furthest from its prediction first",
        """SELECT harm, doc_id, plaintiff_no, case_id, court, year, relation, claimed_twd, awarded_twd, predicted_twd,
                  low_twd, high_twd, awarded_twd - predicted_twd AS surprise_twd,
                  awarded_twd BETWEEN low_twd AND high_twd AS within_range, citation, appeal, appeal_awarded_twd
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
