"""Linking each appeal to its first instance. Either may arrive first, or be withdrawn, so every run does it afresh."""

from warehouse.schema.appeals import APPEALS
from warehouse.schema.citations import case_key_sql
from warehouse.store import Store

# A slip in one part of a date is common. A date that differs more shows a slip in the number, or another judgment.
_SLIPS = " + ".join(f"({part}(a.appealed_on) <> {part}(j.decided_on))::INT" for part in ("year", "month", "day"))
_LINKS = f"""
    WITH judgments AS (
        SELECT doc_id, case_id, decided_on, {case_key_sql("case_id")} AS key FROM documents
        WHERE kind = 'tw_judgment' AND duplicate_of IS NULL
    ), candidates AS (
        SELECT a.doc_id, j.doc_id AS appealed_doc_id, j.case_id, j.decided_on, coalesce({_SLIPS}, 1) AS slips
        FROM appeals a JOIN judgments own USING (doc_id)
        JOIN judgments j ON j.key = {case_key_sql("a.appealed_case_id")} AND j.key <> own.key
        WHERE slips <= 1 AND coalesce(j.decided_on < own.decided_on, true)
        QUALIFY slips = min(slips) OVER (PARTITION BY a.doc_id)
    ), appealed AS (  -- of one day's copies, the court's own
        SELECT doc_id, first(appealed_doc_id ORDER BY NOT starts_with(appealed_doc_id, case_id), appealed_doc_id) AS id,
               min(case_id) AS case_id
        FROM candidates GROUP BY doc_id HAVING count(DISTINCT decided_on) <= 1
    ), seconds AS (
        SELECT doc_id, coalesce(appealed.case_id, appealed_case_id) AS first_case, id AS first_doc
        FROM appeals LEFT JOIN appealed USING (doc_id) WHERE instance = 2
    )
    FROM seconds
    UNION ALL
    SELECT a.doc_id, first_case, first_doc
    FROM appeals a LEFT JOIN appealed USING (doc_id) LEFT JOIN seconds ON seconds.doc_id = id WHERE instance = 3"""


def link_appeals(store: Store) -> None:
    if APPEALS.name not in store.catalog.extracted or not store.rows("SELECT 1 FROM appeals LIMIT 1"):
        return
    changed = store.arrow(
        f"""SELECT doc_id, part, first_case, first_doc FROM ({_LINKS}) JOIN appeals USING (doc_id)
            WHERE first_case IS DISTINCT FROM first_instance_case_id
               OR first_doc IS DISTINCT FROM first_instance_doc_id"""
    )
    if changed.num_rows:
        with store.transaction():
            store.stage("links", changed)
            store.rows(
                """UPDATE appeals SET first_instance_case_id = first_case, first_instance_doc_id = first_doc
                   FROM links WHERE appeals.doc_id = links.doc_id"""
            )
            store.touch(APPEALS, changed["part"].unique().to_pylist())
