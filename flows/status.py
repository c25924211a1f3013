"""The state of a home, for people and for monitoring. It reads only what is published, so it works during a run."""

from typing import Any

from flows import drift, requests, suits
from flows.court import backlog
from flows.file_names import real_source
from flows.home import Home, HomeLike
from flows.in_use import in_use
from flows.run import versions
from flows.run.summary import utc_now
from flows.trials import cases_by_model
from warehouse.duck import Connection
from warehouse.query import open_published, records
from warehouse.schema.suit import SuitTables

FAILURES_LISTED = 20
_FAILED = "status IN ('refused', 'failed') OR text_lost"
_FAILURES = f"""SELECT doc_id, if(text_lost, 'text_lost', status) AS status, source, reason
                FROM documents WHERE {_FAILED} ORDER BY 1 LIMIT {FAILURES_LISTED}"""


def status(home: HomeLike = None) -> dict[str, Any]:
    at = Home.at(home)
    with open_published(at.published) as db:
        runs = records(db, "FROM runs ORDER BY run_no DESC LIMIT 1")
        [(success, newest)] = db.execute(
            "SELECT (SELECT max(finished_at) FROM runs), (SELECT max(decided_on) FROM documents)"
        ).fetchall()
        documents = dict(db.execute("SELECT status, count(*) FROM documents GROUP BY 1 ORDER BY 2 DESC, 1").fetchall())
        used = ((suit.tables, in_use(at, suit)) for suit in suits.SUITS)
        models = {tables.model: _model(db, tables, model.version) for tables, model in used if model}
        return {
            "home": str(at.root),
            "running": at.is_busy(),
            "last_success": success and f"{success:%Y-%m-%dT%H:%M:%SZ}",
            "hours_since_success": success and round((utc_now() - success).total_seconds() / 3600, 1),
            "last_run": runs[0] if runs else None,
            "last_failure": at.last_failure.read_text(encoding="utf-8").strip() if at.last_failure.exists() else None,
            "newest_judgment": newest,
            "documents_seen": sum(documents.values()),
            "documents": documents,
            "models": models,
            "retraining_due": {name: cases.new for name, cases in cases_by_model(at, db).items() if cases.is_due},
            "trials": list({row["model"]: row for row in records(db, "FROM trials ORDER BY tried_at")}.values()),
            "backlog": {
                "requests": sum(1 for _ in requests.waiting(at)),
                "court_documents": backlog.size(at),
                "documents_to_extract": _stale_documents(db),
                "rows_to_score": sum(model["rows"] - model["scored"] for model in models.values()),
            },
            "failure_count": db.execute(f"SELECT count(*) FROM documents WHERE {_FAILED}").fetchall()[0][0],
            "failures": [_failure(at, row) for row in records(db, _FAILURES)],
            "release_records": dict(
                db.execute("SELECT reason, count(*) FROM documents WHERE kind = 'cn_msjudge' GROUP BY 1").fetchall()
            ),
            "alerts": drift.alerts(db),
        }


def describe(found: dict[str, Any]) -> str:
    fresh = f"{found['last_success']} ({found['hours_since_success']} h ago)" if found["last_success"] else "never"
    sections = {
        "Home": [found["home"] + (" (a run is under way)" if found["running"] else "")],
        "Last success": [fresh],
        "Last failure": [found["last_failure"]] if found["last_failure"] else [],
        "Newest judgment": [str(found["newest_judgment"])] if found["newest_judgment"] else [],
        "Documents": [f"{found['documents_seen']:>10,} seen", *_counted(found["documents"])],
        "MSJudge release": _counted(found["release_records"]),
        "Scored": [
            f"{m['scored']:>10,} of {m['rows']:,} rows of {m['table']}, by {m['version']}"
            for m in found["models"].values()
        ],
        "Retraining": [f"due for {name}: {new:,} new cases" for name, new in found["retraining_due"].items()],
        "Last trials": [
            f"{row['tried_at']:%Y-%m-%d} {row['model_version']} {'won' if row['promoted'] else 'lost'}: {row['reason']}"
            for row in found["trials"]
        ],
        "Backlog": _counted(found["backlog"]) or ["none"],
        "Failures": [f"{row['status']} {row['doc_id']}: {row['reason']}" for row in found["failures"]] or ["none"],
        "Alerts": [alert["message"] for alert in found["alerts"]] or ["none"],
    }
    if (more := found["failure_count"] - len(found["failures"])) > 0:
        sections["Failures"].append(f'and {more:,} more: ljp sql "FROM documents WHERE {_FAILED}"')
    return "\n".join(
        f"{'' if number else title:17}{line}" for title, lines in sections.items() for number, line in enumerate(lines)
    )


def _failure(home: Home, row: dict[str, Any]) -> dict[str, Any]:
    """With its file's real name, which is not published."""
    source = real_source(home, row["source"])
    doc_id = source if row["doc_id"] == row["source"] else row["doc_id"]
    reason = f"load {source} again" if row["status"] == "text_lost" else row["reason"]
    return row | {"doc_id": doc_id, "source": source, "reason": reason}


def _counted(counts: dict[str, int]) -> list[str]:
    return [f"{count:>10,} {name.replace('_', ' ')}" for name, count in counts.items() if count]


def _model(db: Connection, suit: SuitTables, version: str) -> dict[str, Any]:
    [counts] = records(
        db,
        f"""SELECT (SELECT count(*) FROM {suit.items.name} WHERE {suit.condition}) AS rows,
                   (SELECT count(*) FROM {suit.predictions.name} WHERE model_version = ?) AS scored""",
        [version],
    )
    return {"version": version, "table": suit.items.name, **counts}


def _stale_documents(db: Connection) -> int:
    wanted = versions.extractor_versions()
    made = db.execute(
        "SELECT kind, extractor_version, count(*) FROM documents WHERE kind NOT NULL AND text_lost IS NULL GROUP BY ALL"
    )
    return sum(count for kind, version, count in made.fetchall() if version != wanted[kind])
