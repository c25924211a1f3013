"""A mainland case as lawyers cite it, and its judge."""

from extractors.mainland.document.docket import RULING_OPENS, printed_number
from extractors.mainland.joining import Case
from extractors.text import judges
from warehouse.schema.records import Document, Reference


def reference_of(case: Case, judgment: Document | None) -> Reference:
    """All of a case's documents share it. Until the case is decided it is cited by its court and number alone."""
    if not judgment:
        return Reference(case.case_id and f"{case.court or ''}{case.case_id}", case.court)
    ruling = RULING_OPENS.search(judgment.text)
    judge = judges.read_judge(judges.MAINLAND, judgment.text[ruling.end() :]) if ruling else None
    number = case.case_id and printed_number(judgment, case.case_id)
    return Reference(number and f"{case.court or ''}{number}民事判决书", case.court, judge)
