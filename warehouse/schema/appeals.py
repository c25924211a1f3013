"""What makes a Taiwanese award a precedent: the court's own sentence on it, and its fate on appeal."""

from warehouse.schema.table import CASE_ID, DOC_ID, PLAINTIFF_NO, Column, Table

# fmt: off
APPEALS = Table(
    "appeals",
    "a Taiwanese judgment on appeal",
    ("doc_id",),
    (
        DOC_ID,
        CASE_ID,
        Column("instance", "BIGINT", "2, or 3 where the judgment appealed is itself one on appeal."),
        Column("appealed_case_id", "VARCHAR", "The case whose judgment is appealed, as this one names it.",
               identifying=True, id_of="case"),
        Column("appealed_on", "DATE", "The date of that judgment, as this one states it."),
        Column("first_instance_case_id", "VARCHAR",
               "The case at first instance; for a third instance, null until the home holds the second.",
               identifying=True, id_of="case"),
        Column("first_instance_doc_id", "VARCHAR", "Its judgment; null until the home holds it.",
               identifying=True, id_of="document"),
        Column("result", "VARCHAR",
               "dismissed; changed: set aside in whole or part, and decided anew; remanded: set aside in whole or "
               "part, and sent back. Null where the ruling is not understood."),
    ),
)

APPEAL_AWARDS = Table(
    "appeal_awards",
    "a solatium that a court of second instance fixes",
    ("doc_id", "award_no"),
    (
        DOC_ID,
        Column("award_no", "BIGINT", "Its place among the judgment's awards, from 1."),
        Column("harm", "VARCHAR", "death or injury; null where it was not read whose the sum is."),
        Column("relation", "VARCHAR", "As in `factors`."),
        Column("claimed_twd", "BIGINT", "The solatium claimed, as the judgment on appeal recites it."),
        Column("awarded_twd", "BIGINT", "The solatium that it holds appropriate, before any deduction."),
        Column("added_twd", "BIGINT", "What it adds to the first court's, where it states only that."),
        Column("sentence", "VARCHAR", "Its sentence on that, with names masked.", identifying=True),
    ),
)

AWARD_SENTENCES = Table(
    "award_sentences",
    "the sentence in which a court of first instance fixes a solatium",
    ("doc_id", "plaintiff_no", "harm"),
    (
        DOC_ID,
        PLAINTIFF_NO,
        Column("harm", "VARCHAR", "death or injury: the plaintiff's row is in `factors` or in `injury_factors`."),
        Column("sentence", "VARCHAR", "With names masked; of a long one, the part around the sum.", identifying=True),
    ),
)
# fmt: on

TABLES = (APPEALS, APPEAL_AWARDS, AWARD_SENTENCES)
