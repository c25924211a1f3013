"""The court's own words on a solatium, short enough to quote."""

from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.masking import Masker
from extractors.text.masking import masked_quote
from extractors.text.rules import Finding
from warehouse.schema.table import Row

_BEFORE, _AFTER = 110, 40
_PAUSES = "，；："


def sentence_rows(doc_id: str, judgment: Judgment, masker: Masker, claimants: list[Claimant]) -> list[Row]:
    return [
        {"doc_id": doc_id, "plaintiff_no": each.party.number, "harm": each.harm, "sentence": sentence}
        for each in claimants
        if each.awarded and (sentence := award_sentence(judgment, masker, each.awarded))
    ]


def award_sentence(judgment: Judgment, masker: Masker, award: Finding[int]) -> str | None:
    """The masked sentence that holds an award, less its far clauses. None where the court wrote no such sentence."""
    if award.rule == "table" or judgment.section_at(award.start).voice in ("ruling", "annex"):
        return None
    text, (first, last) = judgment.text, judgment.sentence_at(award.start)
    start, end = first, last
    if award.start - first > _BEFORE:
        start = next((at + 1 for at in range(award.start - _BEFORE, award.start) if text[at] in _PAUSES), award.start)
    if last - award.end > _AFTER:
        end = next((at for at in range(award.end + _AFTER, award.end - 1, -1) if text[at] in _PAUSES), award.end)
    quote = masked_quote(text, masker.finders, start, end, found_in=judgment.tagged)
    return "…" * (start > first) + quote + "…" * (end < last)
