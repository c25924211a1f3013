"""What was seen, done, corrected and erased."""

from warehouse.schema.table import CASE_ID, DOC_ID, MODEL_VERSION, Column, Table

DOCUMENTS = Table(
    "documents",
    "a document seen",
    ("doc_id",),
    (
        DOC_ID,
        CASE_ID,
        Column("kind", "VARCHAR", "tw_ or cn_, then judgment, complaint, hearing, sheet or msjudge; null if not kept."),
        Column(
            "status",
            "VARCHAR",
            "assessed, injury_assessed, not_assessed, decided, open or out_of_scope once it is extracted; else "
            "screened_out, duplicate, refused (unreadable), failed (it broke a worker), withdrawn or pending.",
        ),
        Column("reason", "VARCHAR", "Why it has that status.", identifying=True),
        Column("court", "VARCHAR", "The court: in Taiwan its code."),
        Column("court_name", "VARCHAR", "The court's full name on the day of the judgment."),
        Column("citation", "VARCHAR", "As lawyers cite it; null if it is not kept or has no number.", identifying=True),
        Column("judge", "VARCHAR", "The sole or presiding judge who signed the judgment.", identifying=True),
        Column("decided_on", "DATE", "The date of the judgment."),
        Column("source", "VARCHAR", "Its file and, after `!`, where in it; `file-…` hides a name.", identifying=True),
        Column(
            "duplicate_of", "VARCHAR", "The document that had the same text first.", identifying=True, id_of="document"
        ),
        Column("content_hash", "VARCHAR", "A fingerprint of its text and fields.", identifying=True),
        Column("screen_version", "VARCHAR", "The screen that kept or left it."),
        Column("extractor_version", "VARCHAR", "The extractor that made its rows; null if it was not kept."),
        Column("text_lost", "BOOLEAN", "True where its stored text is lost: its rows stay, but cannot be made again."),
    ),
)

CORRECTIONS = Table(
    "corrections",
    "a value that a person overrode",
    ("doc_id", "correction_no"),
    (
        DOC_ID,
        Column("correction_no", "BIGINT", "Its place among the document's corrections; the last for a value counts."),
        Column("subject", "VARCHAR", "The table that holds the value."),
        Column("plaintiff_no", "BIGINT", "The plaintiff; null for the whole case."),
        Column("loan_no", "BIGINT", "The loan, for a value of `loans`."),
        Column("factor", "VARCHAR", "The factor or fact."),
        Column("value", "VARCHAR", "The person's value as JSON, `null` for not stated; SQL's null undoes it."),
        Column("original", "VARCHAR", "The value before the correction, as JSON."),
        Column("corrected_at", "TIMESTAMP", "When it was made, in UTC."),
    ),
)

IN_FORCE = """QUALIFY correction_no = max(correction_no)
              OVER (PARTITION BY doc_id, subject, plaintiff_no, loan_no, factor)
              AND value IS NOT NULL ORDER BY doc_id, correction_no"""
"""Ends a query on `corrections` so that it gives those in force, oldest first."""

PREDICTION_HISTORY = Table(
    "prediction_history",
    "a prediction ever made for an undecided case",
    ("doc_id", "model", "item_no", "scored_at"),
    (
        DOC_ID,
        CASE_ID,
        Column("model", "VARCHAR", "damages, injury, order or msjudge."),
        Column("item_no", "BIGINT", "The plaintiff_no or claim_no."),
        Column(
            "item_hash",
            "VARCHAR",
            "For a claim, the MD5 of its text, which finds it again after renumbering.",
            identifying=True,
        ),
        Column("scored_at", "TIMESTAMP", "When it was made, in UTC."),
        Column(
            "input_hash", "VARCHAR", "A fingerprint of all that the model was given for the document.", identifying=True
        ),
        MODEL_VERSION,
        Column("outcome", "VARCHAR", "A claim's likeliest outcome."),
        Column("balanced_outcome", "VARCHAR", "Its class-balanced outcome."),
        Column("p_reject", "DOUBLE", "The probability that the claim is rejected."),
        Column("p_partial", "DOUBLE", "The probability that it is granted in part."),
        Column("p_support", "DOUBLE", "The probability that it is granted as asked."),
        Column("predicted_twd", "BIGINT", "A plaintiff's predicted solatium."),
        Column("low_twd", "BIGINT", "The lower end of its interval."),
        Column("high_twd", "BIGINT", "The upper end of its interval."),
    ),
)

RUN_COUNTS = {
    "read": "Documents read, whether or not they were known.",
    "new": "Documents that were new or had changed.",
    "kept": "Those of them that the screen kept.",
    "refused": "Files, members and documents that could not be read or used.",
    "withdrawn": "Documents erased.",
    "extracted": "Documents extracted.",
    "failed": "Documents set aside because they broke or hung a worker.",
    "scored": "Plaintiffs and claims scored.",
}
RUN_STAGES = ("read", "extract", "score", "publish")

RUNS = Table(
    "runs",
    "a run",
    ("run_no",),
    (
        Column("run_no", "BIGINT", "The run's number in this home, from 1."),
        Column("command", "VARCHAR", "nightly, backfill, withdraw, correct, retry or retrain."),
        Column("status", "VARCHAR", "done, partial (some input was refused), running or interrupted."),
        Column("started_at", "TIMESTAMP", "In UTC."),
        Column("finished_at", "TIMESTAMP", "In UTC."),
        *(Column(f"{name}_count", "BIGINT", meaning) for name, meaning in RUN_COUNTS.items()),
        *(Column(f"{stage}_seconds", "DOUBLE", f"Time that the run waited to {stage}.") for stage in RUN_STAGES),
    ),
)

# The rest is never published.

PART = Column("part", "BIGINT", "The published partition: documents fill one after another, and never move.")
ORIGIN = Column("origin", "VARCHAR", "The source's name, without a member.")
ISSUED_AT = Column("issued_at", "TIMESTAMP", "When this version was issued.")

KEPT = Table(
    "kept",
    "a document whose text is stored",
    ("doc_id",),
    (
        DOC_ID,
        CASE_ID,
        PART,
        Column("arrival_no", "BIGINT", "Of equal texts, the one that came first counts."),
        Column("kind", "VARCHAR", "As in documents."),
        Column("shard", "VARCHAR", "The file in texts/ that holds it."),
        Column("text_hash", "VARCHAR", "A fingerprint of the text without its white space."),
        Column("duplicate_of", "VARCHAR", "As in documents."),
        Column("extractor_version", "VARCHAR", "The extractor that made its rows; null while it has none."),
    ),
)

SOURCES = Table(
    "sources",
    "a source that was read to its end",
    ("origin", "months"),
    (
        ORIGIN,
        Column("months", "VARCHAR", "The months that were wanted from it, as `first..last`."),
        Column("stamp", "VARCHAR", "Changes whenever the source does."),
        Column("screen_version", "VARCHAR", "The screen that read it."),
        Column("loaded", "BOOLEAN", "Nothing in it was refused."),
    ),
)

WITHDRAWALS = Table(
    "withdrawals",
    "an id that must not be stored again",
    ("doc_id",),
    (
        DOC_ID,
        Column("text_hash", "VARCHAR", "Of the document, once it has been seen; it bars copies that have no JID."),
        Column("missing_since", "TIMESTAMP", "When the court's API lacked it; null for an order to erase it for good."),
    ),
)

_TABLE_NAME = Column("table_name", "VARCHAR", "A published table.")
DIRTY = Table("dirty", "a change that is not yet published", ("table_name", "part"), (_TABLE_NAME, PART))
PUBLISHED_FILES = Table(
    "published_files",
    "a published partition",
    ("table_name", "part"),
    (
        _TABLE_NAME,
        PART,
        Column("file", "VARCHAR", "The file's name, without its suffix."),
        Column("stamp", "VARCHAR", "Its size and time when it was last known to be whole."),
    ),
)

META = Table(
    "meta",
    "a counter or flag of the warehouse",
    ("name",),
    (Column("name", "VARCHAR", "What it counts."), Column("value", "BIGINT", "Its value.")),
)
