"""A kept judgment or complaint in; its rows of `factors`, `injury_factors` and `evidence` out."""

from collections.abc import Iterator

from extractors.taiwan.amounts.checks import check
from extractors.taiwan.claimants import read_claimants
from extractors.taiwan.derived import derive
from extractors.taiwan.details import TaiwanDetails
from extractors.taiwan.docket import docket_of_complaint, docket_of_jid, docket_of_text
from extractors.taiwan.document.claimant import Claimant, Values
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.taiwan.document.scope import BODILY_HARM, is_road_accident, reason_out_of_scope
from extractors.taiwan.factors.readers import read_factors
from extractors.taiwan.masking import Masker
from warehouse.schema.evidence import EVIDENCE
from warehouse.schema.records import Document, Extraction, Kind
from warehouse.schema.table import Row, Table
from warehouse.schema.taiwan import FACTORS, INJURY_FACTORS

_NOT_ON_THE_ROAD = "not a road accident"


def extract(document: Document, kind: Kind) -> Extraction:
    if not BODILY_HARM.search("".join(document.text.split())):
        return Extraction(document.doc_id, "out_of_scope", "no death or bodily injury")
    judgment = Judgment(document.text, is_complaint=kind == "tw_complaint")
    if reason := reason_out_of_scope(judgment):
        return Extraction(document.doc_id, "out_of_scope", reason)
    claimants = read_claimants(judgment)
    if not claimants:
        return Extraction(document.doc_id, "out_of_scope", "no plaintiff claims a solatium")
    if not is_road_accident(judgment):
        # Art. 195 is the same law off the road, so these rows are kept, but flagged: they never train.
        claimants = [claimant for claimant in claimants if claimant.harm == "injury"]
        for claimant in claimants:
            claimant.doubts.append(_NOT_ON_THE_ROAD)
        if not claimants:
            return Extraction(document.doc_id, "out_of_scope", _NOT_ON_THE_ROAD)
    return _assemble(document, judgment, claimants)


def _assemble(document: Document, judgment: Judgment, claimants: list[Claimant]) -> Extraction:
    bereaved = [claimant for claimant in claimants if claimant.harm == "death"]
    injured = [claimant for claimant in claimants if claimant.harm == "injury"]
    heading = _heading(document, judgment)
    masker = Masker(judgment)
    rows: dict[str, list[Row]] = {FACTORS.name: [], INJURY_FACTORS.name: []}
    evidence: list[Row] = []
    for table, group in ((FACTORS, bereaved), (INJURY_FACTORS, injured)):
        values = read_factors(judgment, table, group) if group else {}
        for claimant in group:
            row = dict.fromkeys(table.names) | heading | {"plaintiff_no": claimant.party.number}
            row["status"] = "open" if judgment.is_complaint else "assessed" if claimant.awarded else "not_assessed"
            row |= {"relative_claim": False} if table is INJURY_FACTORS else {}
            row |= {factor: found.value for factor, found in (values[None] | values[claimant.party]).items()}
            check(judgment, claimant, row)
            rows[table.name].append(row | {"review": "; ".join(dict.fromkeys(claimant.doubts)) or None})
        evidence += _evidence(masker, table, values)
    derive(rows[FACTORS.name])
    rows[EVIDENCE.name] = [
        {"doc_id": document.doc_id, "evidence_no": number, **row} for number, row in enumerate(evidence, 1)
    ]
    status, reason = _status(judgment, bereaved, injured)
    names = {claimant.party.number: claimant.party.name for claimant in claimants}
    details = TaiwanDetails(names, rows, document.text, judgment.is_complaint)
    return Extraction(document.doc_id, status, reason, rows, details=details)


def _heading(document: Document, judgment: Judgment) -> Row:
    """The columns that are the same on every row."""
    if judgment.is_complaint:
        docket = docket_of_complaint(document.text)
    else:
        docket = docket_of_jid(document.doc_id) or docket_of_text(document.text)
    decided_on = document.decided_on or docket.decided_on
    return {
        "doc_id": document.doc_id,
        "case_id": docket.case_id or document.doc_id,
        "court": docket.court,
        "year": decided_on.year if decided_on else None,
    }


def _evidence(masker: Masker, table: Table, values: dict[Party | None, Values]) -> Iterator[Row]:
    for party, found in values.items():
        subject, number = table.name, party and party.number
        for factor, finding in found.items():
            value = str(finding.value).lower() if isinstance(finding.value, bool) else str(finding.value)
            yield {"subject": subject, "plaintiff_no": number, "factor": factor, "value": value, **masker.cite(finding)}


def _status(judgment: Judgment, bereaved: list[Claimant], injured: list[Claimant]) -> tuple[str, str]:
    if judgment.is_complaint:
        return "open", "a complaint"
    if any(claimant.awarded for claimant in bereaved):
        return "assessed", "the court fixes a solatium for a death"
    if any(claimant.awarded for claimant in injured):
        return "injury_assessed", "the court fixes a solatium for an injury"
    return "not_assessed", "the court fixes no solatium"
