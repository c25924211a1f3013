"""One page on the whole warehouse: what came in, what was read from it, and how the predictions fare."""

from collections.abc import Iterator
from typing import Any

from extractors.language import Choice, Words, language_of
from flows.desk.lookup.publication import Publication, publication
from flows.desk.pages.plot import log_plot
from flows.desk.pages.rendering import render, whole_page
from flows.home import Home, HomeLike
from flows.settings import load_settings
from ljp_engine import metrics
from ljp_engine.order import LARGEST_PRAYER_TWD
from ljp_engine.registry import Registry
from warehouse.schema.mainland import FACTS, OUTCOMES
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.suits.order import ORDER
from warehouse.schema.suits.solatium import DEATH, INJURY
from warehouse.schema.table import Row

_TITLE = Words("Warehouse report", "資料庫報告", "数据库报告")
_LONGEST_TABLE, _FAILURES_SHOWN = 10, 20
_POINTS = 1200
_AGE_OF = {DEATH.name: "victim_age", INJURY.name: "plaintiff_age"}
_MEASURED = "doc_id, plaintiff_no, court, year, predicted_twd, low_twd, high_twd, in_training"
_QUARTILES = "count(*) AS plaintiffs, quantile_cont(awarded_twd, [0.25, 0.5, 0.75]) AS quartiles"


def report(home: HomeLike = None, *, lang: Choice | None = None) -> str:
    """The page, as HTML; in English, unless `lang` or the home's setting is `zh`.

    Cases that a model was trained on never count towards its accuracy.
    """
    at = Home.at(home)
    choice, registry = load_settings(at, lang=lang).lang or "en", Registry(at.models)
    taiwan, mainland = (language_of(choice, mainland=each) for each in (False, True))
    with publication(at) as published:
        damages = [_order(published), _solatium(published, DEATH), _solatium(published, INJURY)]
        sections = [("report_damages", taiwan, part) for part in damages if part["counts"]["plaintiffs"]]
        if (lending := _lending(published))["counts"]["cases"]:
            sections.append(("report_lending", mainland, lending))
        language = sections[0][1] if sections else taiwan
        parts = [render("report", language, title=_TITLE(language), **_intake(published))]
        parts += [render(name, own, model=registry.in_use(part["suit"].model), **part) for name, own, part in sections]
        trials = published.rows(f"FROM trials ORDER BY tried_at DESC, model LIMIT {_LONGEST_TABLE}")
        return whole_page(_TITLE(language), language, [*parts, render("report_trials", language, trials=trials)])


def _intake(published: Publication) -> dict[str, Any]:
    return {
        "runs": published.rows("FROM runs ORDER BY run_no DESC LIMIT 7"),
        "intake": published.rows("SELECT kind, status, count(*) AS documents FROM documents GROUP BY ALL ORDER BY ALL"),
        "left_out": published.rows(
            f"""SELECT reason, count(*) AS documents FROM documents WHERE status IN ('screened_out', 'out_of_scope')
                GROUP BY ALL ORDER BY documents DESC, reason LIMIT {_LONGEST_TABLE}"""
        ),
        "failures": published.rows(
            f"""SELECT *, count(*) OVER () AS total FROM documents WHERE status IN ('refused', 'failed')
                ORDER BY source LIMIT {_FAILURES_SHOWN}"""
        ),
    }


def _groups(published: Publication, rows: str, by: str, *columns: str) -> Iterator[list[Any]]:
    """The largest groups of `rows`: each one's label, then an array for each column."""
    lists = ", ".join(f"list({column})" for column in columns)
    table = published.table(
        f"SELECT {by}, {lists} FROM {rows} GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {_LONGEST_TABLE}"
    )
    for label, *values in zip(*table.columns, strict=True):
        yield [label.as_py(), *(each.values.to_numpy(zero_copy_only=False) for each in values)]


def _order(published: Publication) -> dict[str, Any]:
    predicted = "accounts LEFT JOIN account_predictions USING (doc_id, plaintiff_no)"
    _set_decided(
        published,
        f"""SELECT {_MEASURED}, prayed_twd, ordered_twd AS awarded_twd FROM {predicted}
            WHERE ordered_twd NOT NULL AND predicted_twd NOT NULL AND review IS NULL
            AND prayed_twd BETWEEN 1 AND {LARGEST_PRAYER_TWD}""",
    )
    share = "SELECT median(awarded_twd / prayed_twd) FROM decided WHERE NOT in_training"
    heads = published.rows(
        """SELECT head, count(*) AS plaintiffs, avg(allowed_twd / claimed_twd) AS share,
                  avg((allowed_twd = 0)::INT) AS refused
           FROM heads JOIN accounts USING (doc_id, plaintiff_no)
           WHERE reconciles AND claimed_twd > 0 AND allowed_twd <= claimed_twd
           GROUP BY 1 ORDER BY plaintiffs DESC, head"""
    )
    return _damages(published, ORDER, predicted, f"prayed_twd * ({share})") | {"heads": heads}


def _solatium(published: Publication, suit: SuitTables) -> dict[str, Any]:
    harm = suit.name
    _set_decided(published, f"SELECT {_MEASURED}, relation, awarded_twd FROM awards WHERE harm = '{harm}'")
    median = "(SELECT median(awarded_twd) FROM decided WHERE NOT in_training)"
    predicted = f"{suit.items.name} LEFT JOIN {suit.predictions.name} USING (doc_id, plaintiff_no)"
    ages = f"SELECT doc_id, plaintiff_no, {_AGE_OF[harm]} AS age FROM {suit.items.name}"
    return _damages(published, suit, predicted, median) | {
        "by_relation": published.rows(f"SELECT relation AS label, {_QUARTILES} FROM decided GROUP BY 1 ORDER BY 1"),
        "by_age": published.rows(
            f"""SELECT least(age // 20 * 20, 80) AS label, {_QUARTILES}
                FROM decided JOIN ({ages}) USING (doc_id, plaintiff_no) WHERE age IS NOT NULL GROUP BY 1 ORDER BY 1"""
        ),
    }


def _set_decided(published: Publication, sql: str) -> None:
    """The table `decided`, with each court's sum as `awarded_twd`. A view would make its joins for every query."""
    published.connection.execute(f"CREATE OR REPLACE TEMP TABLE decided AS {sql}")


def _damages(published: Publication, suit: SuitTables, plaintiffs: str, baseline: str) -> dict[str, Any]:
    """What an order and a solatium have in common, once `decided` is set.

    The baseline is flattered: it comes from the very sums that it is measured on.
    """
    assert suit.importance
    unseen = f"(SELECT *, {baseline} AS baseline_twd FROM decided WHERE NOT in_training)"
    read = (factor.name for factor in suit.items.factors if not factor.follows and not factor.derived)
    stated = ", ".join(f"count({name}) / count(*) AS {name}" for name in read)

    def errors(by: str) -> list[Row]:
        sums = (f"{name}_twd" for name in ("awarded", "predicted", "low", "high", "baseline"))
        return [
            {
                "label": label,
                "plaintiffs": len(awarded),
                "error": metrics.mae(awarded, predicted),
                "baseline": metrics.mae(awarded, guessed),
                "bias": metrics.bias(awarded, predicted),
                "covered": metrics.coverage(awarded, low, high),
            }
            for label, awarded, predicted, low, high, guessed in _groups(published, unseen, by, *sums)
        ]

    points = published.rows(
        f"""SELECT predicted_twd, awarded_twd, in_training FROM decided WHERE predicted_twd > 0 AND awarded_twd > 0
            ORDER BY in_training, md5(doc_id), plaintiff_no LIMIT {_POINTS}"""
    )
    return {
        "suit": suit,
        "counts": published.rows(
            f"""SELECT count(*) AS plaintiffs, count(DISTINCT case_id) AS cases, count(review) AS flagged,
                       count(*) FILTER (status = 'open') AS open, count(*) FILTER (in_training) AS in_training
                FROM {plaintiffs}"""
        )[0],
        "coverage": published.rows(f"SELECT {stated} FROM {suit.items.name}")[0],
        "overall": next(iter(errors("'all'")), None),
        "by_court": errors("court"),
        "by_year": sorted(errors("year"), key=lambda row: row["label"] or 0),
        "plot": points and log_plot(points),
        "importance": published.rows(
            f"FROM {suit.importance.name} WHERE importance > 0 ORDER BY rank LIMIT {_LONGEST_TABLE}"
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
            for label, decided, predicted in _groups(published, unseen, by, *codes)
        ]

    pairs = published.rows(f"SELECT decided, predicted, count(*) AS claims FROM {unseen} GROUP BY ALL")
    found = ", ".join(f"avg({fact}::INT) AS {fact}" for fact in FACTS)
    return {
        "suit": LENDING,
        "findings": published.rows(
            """SELECT rule, effect = 'risk' AS is_risk, count(*) AS claims, count(outcome) AS decided,
                      avg((outcome <> 'support')::INT) AS cut
               FROM (SELECT DISTINCT doc_id, claim_no, rule, if(effect = 'risk', effect, 'cut') AS effect
                     FROM claim_findings WHERE effect <> 'none') JOIN claims USING (doc_id, claim_no)
               GROUP BY ALL ORDER BY is_risk, claims DESC, rule"""
        ),
        "debts": published.rows(
            """SELECT count(*) AS cases, avg((abs(principal_due_cny - awarded) <= awarded / 100)::INT) AS near,
                      avg((abs(principal_claimed_cny - awarded) <= awarded / 100)::INT) AS baseline
               FROM debts JOIN (SELECT *, principal_awarded_cny AS awarded FROM cases) USING (doc_id)
               WHERE principal_due_cny + principal_claimed_cny + awarded NOT NULL AND review IS NULL"""
        )[0],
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
