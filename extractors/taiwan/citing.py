"""What a lawyer needs to cite a Taiwanese judgment: its citation and judge and, for an appeal, what became of it."""

from extractors.taiwan.appeals.awards import read_awards
from extractors.taiwan.appeals.heading import read_heading
from extractors.taiwan.docket import Docket, docket_of
from extractors.text import judges
from warehouse.schema.appeals import APPEAL_AWARDS, APPEALS
from warehouse.schema.citations import citation_of
from warehouse.schema.courts import SUPREME_COURT, full_name
from warehouse.schema.ids import parse_case_id
from warehouse.schema.records import Document, Extraction, Kind, Reference
from warehouse.schema.table import Row


def cited(document: Document, kind: Kind, extraction: Extraction) -> Extraction:
    """The extraction, completed. An appeal stays out of scope: it has no plaintiff's row, and trains no model."""
    if kind != "tw_judgment":
        return extraction
    docket = docket_of(document)
    extraction.reference = Reference(
        citation_of(docket.case_id or "", docket.decided_on),
        full_name(docket.court or "", docket.decided_on),
        judges.read_judge(judges.TAIWANESE, document.text),
    )
    if extraction.status == "out_of_scope" and (rows := _appeal_rows(document, docket)):
        extraction.rows, extraction.reason = rows, "an appeal"
    return extraction


def _appeal_rows(document: Document, docket: Docket) -> dict[str, list[Row]]:
    if not (heading := read_heading(document.text, docket.court)):
        return {}
    appealed = parse_case_id(heading.appealed_case_id or "")
    # A High Court is the first instance of a suit that is attached to a criminal appeal.
    is_third = "上" in appealed.series if appealed else (docket.court or "").startswith(SUPREME_COURT)
    appeal = heading._asdict() | {
        "doc_id": document.doc_id,
        "case_id": docket.case_id or document.doc_id,
        "instance": 3 if is_third else 2,
        "first_instance_case_id": None if is_third else heading.appealed_case_id,
    }
    weighs_facts = not (docket.court or "").startswith(SUPREME_COURT) and heading.result != "remanded"
    awards = read_awards(document.text) if weighs_facts else []
    numbered = [{"doc_id": document.doc_id, "award_no": number, **row} for number, row in enumerate(awards, 1)]
    return {APPEALS.name: [appeal], APPEAL_AWARDS.name: numbered}
