"""A kept judgment or complaint in; its rows of `factors`, `injury_factors`, `accounts`, `heads` and `evidence` out."""

from collections.abc import Iterable, Iterator

from extractors.taiwan.accounts.derived import derive_heads, shared_columns
from extractors.taiwan.accounts.rows import AccountRow, account_rows
from extractors.taiwan.accounts.values import Items
from extractors.taiwan.amounts.checks import check
from extractors.taiwan.award_sentences import sentence_rows
from extractors.taiwan.claimants import read_claimants
from extractors.taiwan.derived import derive
from extractors.taiwan.details import TaiwanDetails
from extractors.taiwan.docket import docket_of
from extractors.taiwan.document.claimant import Claimant, Values
from extractors.taiwan.document.judgment import Judgment, parse
from extractors.taiwan.document.parties import Party
from extractors.taiwan.document.scope import BODILY_HARM, is_road_accident, reason_out_of_scope
from extractors.taiwan.factors.fault_signs import read_fault_signs
from extractors.taiwan.factors.proceedings import read_proceedings
from extractors.taiwan.factors.readers import read_factors
from extractors.taiwan.masking import Masker
from extractors.text.legible import legible
from extractors.text.rules import Finding
from warehouse.schema.accounts import ACCOUNTS, HEADS_OF_DAMAGE
from warehouse.schema.appeals import AWARD_SENTENCES
from warehouse.schema.evidence import EVIDENCE
from warehouse.schema.records import Document, Extraction, Kind
from warehouse.schema.table import Row, Table
from warehouse.schema.taiwan import FACTORS, INJURY_FACTORS

_BODILY = [
    head.claimed for head in HEADS_OF_DAMAGE if head.name not in ("property", "transport", "lost_earnings", "other")
]
"""Without a claimant of a solatium, it takes one of these to make a suit one over a death or an injury."""
_SHARED = {table.name: shared_columns(table) for table in (FACTORS, INJURY_FACTORS)}


def extract(document: Document, kind: Kind) -> Extraction:
    if not (BODILY_HARM.search(document.text) or BODILY_HARM.search("".join(legible(document.text).split()))):
        return Extraction(document.doc_id, "out_of_scope", "no death or bodily injury")
    judgment = parse(document.text, is_complaint=kind == "tw_complaint")
    if reason := reason_out_of_scope(judgment):
        return Extraction(document.doc_id, "out_of_scope", reason)
    if not is_road_accident(judgment):
        return Extraction(document.doc_id, "out_of_scope", "not a road accident")
    return _assemble(document, judgment, read_claimants(judgment))


def _assemble(document: Document, judgment: Judgment, claimants: list[Claimant]) -> Extraction:
    heading = _heading(document, judgment)
    accounts = account_rows(judgment, claimants, heading)
    if not claimants and not any(account.row[name] for account in accounts.values() for name in _BODILY):
        return Extraction(document.doc_id, "out_of_scope", "no plaintiff claims for a death or an injury")
    bereaved = [claimant for claimant in claimants if claimant.harm == "death"]
    injured = [claimant for claimant in claimants if claimant.harm == "injury"]
    masker = Masker(judgment)
    rows: dict[str, list[Row]] = {FACTORS.name: [], INJURY_FACTORS.name: [], ACCOUNTS.name: []}
    evidence: list[Row] = []
    for table, group in ((FACTORS, bereaved), (INJURY_FACTORS, injured)):
        values = read_factors(judgment, table, group) if group else {}
        for party, found in values.items():
            evidence += _evidence(masker, table, party, found.items())
        for claimant in group:
            account = accounts[claimant.party]
            evidence += _evidence(masker, table, claimant.party, _each_item(account.items, _SHARED[table.name]))
            own = values[None] | values[claimant.party]
            rows[table.name].append(_factors_row(judgment, table, heading, claimant, own, account))
    rows[AWARD_SENTENCES.name] = sentence_rows(document.doc_id, judgment, masker, claimants)
    signs = read_fault_signs(judgment) | read_proceedings(judgment)
    evidence += _evidence(masker, ACCOUNTS, None, signs.items())
    for party, account in accounts.items():
        rows[ACCOUNTS.name].append(account.row | {factor: found.value for factor, found in signs.items()})
        evidence += _evidence(masker, ACCOUNTS, party, _each_item(account.items, account.items))
    derive(rows[FACTORS.name])
    derive_heads(rows)
    rows[EVIDENCE.name] = [
        {"doc_id": document.doc_id, "evidence_no": number, **row} for number, row in enumerate(evidence, 1)
    ]
    status, reason = _status(judgment, bereaved, injured)
    names = {party.number: party.name for party in judgment.plaintiffs}
    details = TaiwanDetails(names, rows, document.text, judgment.is_complaint)
    return Extraction(document.doc_id, status, reason, rows, details=details)


def _factors_row(
    judgment: Judgment, table: Table, heading: Row, claimant: Claimant, values: Values, account: AccountRow
) -> Row:
    row = dict.fromkeys(table.names) | heading | {"plaintiff_no": claimant.party.number}
    row["status"] = "open" if judgment.is_complaint else "assessed" if claimant.awarded else "not_assessed"
    row |= {"relative_claim": False} if table is INJURY_FACTORS else {}
    row |= {factor: found.value for factor, found in values.items()}
    row |= {name: account.row[name] for name in _SHARED[table.name] if name in account.items}
    check(judgment, claimant, row, reconciles=bool(account.row["reconciles"]))
    return row | {"review": "; ".join(dict.fromkeys(claimant.doubts)) or None}


def _heading(document: Document, judgment: Judgment) -> Row:
    """The columns that are the same on every row."""
    docket = docket_of(document, is_complaint=judgment.is_complaint)
    return {
        "doc_id": document.doc_id,
        "case_id": docket.case_id or document.doc_id,
        "court": docket.court,
        "year": docket.decided_on.year if docket.decided_on else None,
    }


def _each_item(items: Items, names: Iterable[str]) -> Iterator[tuple[str, Finding[object]]]:
    return ((name, item) for name in names for item in items.get(name, ()))


def _evidence(
    masker: Masker, table: Table, party: Party | None, findings: Iterable[tuple[str, Finding[object]]]
) -> Iterator[Row]:
    subject, number = table.name, party and party.number
    for factor, finding in findings:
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
