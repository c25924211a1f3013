"""The rows of the factor tables and of `evidence`."""

from collections.abc import Iterator

from extractors.taiwan.document.claimant import Circumstances, Claimant, Values
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.masking import Masker
from warehouse.schema.table import Row, Table

_LONGEST_QUOTE = 200


def values_of(claimant: Claimant, circumstances: Circumstances) -> Values:
    """What was read of this claimant alone."""
    found = {
        "claimed_twd": claimant.claimed,
        "awarded_twd": claimant.awarded,
        "relation": claimant.relation,
        "relative_claim": claimant.relative_claim,
    }
    stated: Values = {column: finding for column, finding in found.items() if finding}
    return circumstances.by_plaintiff.get(claimant.party, {}) | stated


def factor_row(table: Table, heading: Row, claimant: Claimant, circumstances: Circumstances) -> Row:
    row: Row = dict.fromkeys(table.names) | heading
    row["plaintiff_no"] = claimant.party.number
    row["status"] = heading["status"] or ("assessed" if claimant.awarded else "not_assessed")
    if "relative_claim" in row:
        row["relative_claim"] = False
    values = circumstances.case | values_of(claimant, circumstances)
    return row | {column: finding.value for column, finding in values.items()}


def evidence_rows(
    judgment: Judgment, masker: Masker, table: Table, claimants: list[Claimant], circumstances: Circumstances
) -> Iterator[Row]:
    """A row for each value that was read, without its doc_id and number. Values often share a passage."""
    owned = [(claimant.party.number, values_of(claimant, circumstances)) for claimant in claimants]
    quotes: dict[tuple[int, int], str] = {}
    for plaintiff_no, values in [(None, circumstances.case), *owned]:
        for column, finding in values.items():
            span = finding.start, finding.end
            if span not in quotes:
                quotes[span] = masker.quote(finding.start, min(finding.end, finding.start + _LONGEST_QUOTE))
            start, end = judgment.cleaned.to_original(*span)
            yield {
                "subject": table.name,
                "plaintiff_no": plaintiff_no,
                "factor": column,
                "value": str(finding.value).lower() if isinstance(finding.value, bool) else str(finding.value),
                "start_offset": start,
                "end_offset": end,
                "rule": finding.rule,
                "quote": quotes[span],
            }
