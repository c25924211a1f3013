"""One page on the whole warehouse: what came in, what was read from it, and how the predictions fare."""

import math
from collections.abc import Iterator
from typing import Any

from flows.desk.lookup import Publication, publication
from flows.desk.pages import render
from flows.home import Home, HomeLike
from ljp_engine import metrics
from ljp_engine.registry import Registry
from warehouse.schema.mainland import FACTS, OUTCOMES
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.suits.solatium import DEATH, INJURY
from warehouse.schema.table import Row, names

_LISTED = 20
_POINTS = 1200
_PLOT_SIDE = 350
_AGE_OF = {DEATH.name: "victim_age", INJURY.name: "plaintiff_age"}
_AGE_BAND = "if(age >= 80, '80 and over', format('{} to {}', age // 20 * 20, age // 20 * 20 + 19))"
_QUARTILES = "count(*) AS plaintiffs, quantile_cont(awarded_twd, [0.25, 0.5, 0.75]) AS quartiles"


def report(home: HomeLike = None) -> str:
    """The page, as HTML. Cases that a model was trained on never count towards its accuracy."""
    at = Home.at(home)
    with publication(at) as published:
        failed = "FROM documents WHERE status IN ('refused', 'failed')"
        return render(
            "report",
            runs=published.rows("FROM runs ORDER BY run_no DESC LIMIT 7"),
            intake=published.rows(
                "SELECT kind, status, count(*) AS documents FROM documents GROUP BY ALL ORDER BY ALL"
            ),
            left_out=published.rows(
                f"""SELECT reason, count(*) AS documents FROM documents WHERE status IN ('screened_out', 'out_of_scope')
                    GROUP BY ALL ORDER BY documents DESC, reason LIMIT {_LISTED // 2}"""
            ),
            failures=published.rows(f"SELECT *, count(*) OVER () AS total {failed} ORDER BY source LIMIT {_LISTED}"),
            models={suit.model: Registry(at.models).in_use(suit.model) for suit in (DEATH, INJURY, LENDING)},
            solatium=[part for suit in (DEATH, INJURY) if (part := _solatium(published, suit))["counts"]["plaintiffs"]],
            lending=_lending(published),
            log_plot=_log_plot,
        )


def _groups(published: Publication, rows: str, by: str, limit: int, *columns: str) -> Iterator[list[Any]]:
    """The largest groups of `rows`: each one's label, then an array for each column."""
    lists = ", ".join(f"list({column})" for column in columns)
    table = published.table(f"SELECT {by}, {lists} FROM {rows} GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {limit}")
    for label, *values in zip(*table.columns, strict=True):
        yield [label.as_py(), *(each.values.to_numpy(zero_copy_only=False) for each in values)]


def _solatium(published: Publication, suit: SuitTables) -> dict[str, Any]:
    harm = suit.name
    assert suit.importance
    table, awards = suit.items.name, f"(FROM awards WHERE harm = '{harm}')"
    unseen = f"(FROM {awards} WHERE NOT in_training)"
    stated = ", ".join(f"count({name}) / count(*) AS {name}" for name in names(suit.items.factors))

    # The baseline is flattered: its median comes from the very awards that it is measured on.
    median = published.rows(f"SELECT median(awarded_twd) AS median FROM {unseen}")[0]["median"]

    def errors(by: str) -> list[Row]:
        groups = _groups(published, unseen, by, _LISTED, "awarded_twd", "predicted_twd", "low_twd", "high_twd")
        return [
            {
                "label": label,
                "plaintiffs": len(awarded),
                "error": metrics.mae(awarded, predicted),
                "baseline": metrics.mae(awarded, median),
                "bias": metrics.bias(awarded, predicted),
                "covered": metrics.coverage(awarded, low, high),
            }
            for label, awarded, predicted, low, high in groups
        ]

    return {
        "harm": harm,
        "model": suit.model,
        "counts": published.rows(
            f"""SELECT count(*) AS plaintiffs, count(DISTINCT case_id) AS cases, count(review) AS flagged,
                       count(*) FILTER (status = 'open') AS open, count(*) FILTER (in_training) AS in_training
                FROM solatium WHERE harm = '{harm}'"""
        )[0],
        "coverage": published.rows(f"SELECT {stated} FROM {table}")[0],
        "overall": next(iter(errors("'all'")), None),
        "by_court": errors("court"),
        "by_year": sorted(errors("year"), key=lambda row: row["label"] or 0),
        "points": published.rows(
            f"""SELECT predicted_twd, awarded_twd, in_training FROM {awards} WHERE predicted_twd > 0 AND awarded_twd > 0
                ORDER BY in_training, md5(doc_id), plaintiff_no LIMIT {_POINTS}"""
        ),
        "importance": published.rows(f"FROM {suit.importance.name} ORDER BY rank LIMIT 12"),
        "by_relation": published.rows(f"SELECT relation AS label, {_QUARTILES} FROM {awards} GROUP BY 1 ORDER BY 1"),
        "by_age": published.rows(
            f"""SELECT {_AGE_BAND} AS label, {_QUARTILES}
                FROM {awards} JOIN (SELECT doc_id, plaintiff_no, {_AGE_OF[harm]} AS age FROM {table})
                USING (doc_id, plaintiff_no) WHERE age IS NOT NULL GROUP BY 1 ORDER BY 1"""
        ),
    }


def _lending(published: Publication) -> dict[str, Any]:
    unseen = """(SELECT c.kind, c.outcome AS decided, p.outcome AS predicted, court, year(decided_on) AS year
                 FROM claims c JOIN claim_predictions p USING (doc_id, claim_no) JOIN cases USING (doc_id)
                 WHERE c.outcome IS NOT NULL AND NOT in_training)"""

    def accuracy(by: str) -> list[Row]:
        codes = (f"list_position({list(OUTCOMES)}, {name}) - 1" for name in ("decided", "predicted"))
        return [
            {
                "label": label,
                "claims": len(decided),
                "right": metrics.accuracy(decided, predicted),
                "baseline": metrics.accuracy(decided, OUTCOMES.index("support")),
            }
            for label, decided, predicted in _groups(published, unseen, by, _LISTED // 2, *codes)
        ]

    pairs = published.rows(f"SELECT decided, predicted, count(*) AS claims FROM {unseen} GROUP BY ALL")
    found = ", ".join(f"avg({fact}::INT) AS {fact}" for fact in FACTS)
    return {
        "counts": published.rows(
            """SELECT count(*) AS cases, count(*) FILTER (status = 'open') AS open,
                      (SELECT count(*) FROM claim_predictions) AS claims,
                      (SELECT count(*) FROM claim_predictions WHERE in_training) AS in_training
               FROM cases"""
        )[0],
        "overall": next(iter(accuracy("'all'")), None),
        "confusion": {(row["decided"], row["predicted"]): row["claims"] for row in pairs},
        "accuracy": {by: accuracy(by) for by in ("kind", "year", "court")},
        "facts": published.rows(f"SELECT {found} FROM cases")[0],
    }


def _log_plot(points: list[Row]) -> dict[str, Any]:
    """Positions on two equal logarithmic axes, since awards run from thousands to millions."""
    sums = [point[name] for point in points for name in ("awarded_twd", "predicted_twd")]
    least, span = min(sums) / 1.2, math.log(1.44 * max(sums) / min(sums))

    def position(amount: float) -> float:
        return round(_PLOT_SIDE * math.log(amount / least) / span, 1)

    steps = (1, 2, 5) if span < math.log(200) else (1,)
    ticks = [step * 10**power for power in range(11) for step in steps if 0 <= position(step * 10**power) <= _PLOT_SIDE]
    return {
        "ticks": [(position(tick), f"{tick / 10_000:g}萬") for tick in ticks],
        "points": [(position(p["awarded_twd"]), position(p["predicted_twd"]), p["in_training"]) for p in points],
    }
