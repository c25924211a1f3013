"""The first look at any document: which jurisdiction's screen it goes to."""

from extractors.mainland import screen as mainland
from extractors.taiwan import screen as taiwan
from warehouse.schema.records import Document, Screening

# The commonest characters of court prose that the two scripts write differently.
_TRADITIONAL = "訴請為與決證審書號條償損費"
_SIMPLIFIED = "诉请为与决证审书号条偿损费"
_SAMPLE = 2000
_COMMAS_IN_A_JID = 4


def screen(document: Document) -> Screening:
    if document.form == "sheet":
        return Screening("tw_sheet", "a table that may list open cases")
    if document.form == "text" and _is_taiwanese(document):
        return taiwan.screen(document)
    return mainland.screen(document)


def _is_taiwanese(document: Document) -> bool:
    if not document.named_by_file and document.doc_id.count(",") >= _COMMAS_IN_A_JID:
        return True
    sample = document.text[:_SAMPLE]
    return sum(map(sample.count, _TRADITIONAL)) >= sum(map(sample.count, _SIMPLIFIED))
