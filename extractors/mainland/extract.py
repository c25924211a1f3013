"""Turn a case's documents into its rows."""

from datetime import date
from functools import cache, partial

from extractors.mainland.citing import reference_of
from extractors.mainland.claims.grants import Grant, read_grant
from extractors.mainland.claims.matching import match_claims
from extractors.mainland.claims.outcomes import read_outcomes
from extractors.mainland.claims.prayer import Claim, currency_of
from extractors.mainland.claims.spoken import spoken_claims
from extractors.mainland.cues import add_cues
from extractors.mainland.details import MainlandDetails
from extractors.mainland.document.hearing import is_undefended
from extractors.mainland.document.people import People
from extractors.mainland.document.pleadings import Turn
from extractors.mainland.document.province import province_of
from extractors.mainland.joining import Case, join
from extractors.mainland.judgment import Judgment, read_judgment
from extractors.mainland.loans.rows import loan_rows
from extractors.mainland.masking import mask_passage
from extractors.mainland.release import extract_record
from extractors.mainland.rows import Masking, claim_row, evidence_rows, principal_awarded, principal_of, review_of
from extractors.text.dates import find_dates
from extractors.text.rules import Finding
from warehouse.schema.mainland import FACTS
from warehouse.schema.records import Document, Extraction, Kind
from warehouse.schema.table import Row

_NO_CASE = (
    "a defence that fits no one complaint, hearing or judgment: put it in its complaint's file, "
    "or give both the case number, in the text or the file's name"
)


def extract_case(documents: list[tuple[Document, Kind]]) -> list[Extraction]:
    """One extraction for each of the documents that share a `case_id`, in their order.

    The case's rows stand under its first hearing, else its judgment, else its complaint. Evidence stands under the
    judgment, into whose text it points.
    """
    extractions = {document.doc_id: extract_record(document) for document, kind in documents if kind == "cn_msjudge"}
    for case in join([(document, kind) for document, kind in documents if kind != "cn_msjudge"]):
        extractions |= {extraction.doc_id: extraction for extraction in _extract(case)}
    return [extractions[document.doc_id] for document, _ in documents]


def _extract(case: Case) -> list[Extraction]:
    if case.is_only_defended:
        return [Extraction(defence.document.doc_id, "refused", _NO_CASE) for defence in case.defences]
    # Hearings are read first, so that their masked text stays the same when the judgment arrives.
    people = People(*(transcript.text for transcript in [*case.complaints[-1:], *case.defences, *case.hearings]))
    decided, screening = case.judgments[-1] if case.judgments else (None, None)
    judgment = read_judgment(decided.text, people, screening.decided_on) if decided and screening else None
    mask = cache(partial(mask_passage, people=people))

    documents = [
        *((transcript.document, "cn_hearing") for transcript in case.hearings),
        *((document, "cn_judgment") for document, _ in reversed(case.judgments)),
        *((transcript.document, "cn_complaint") for transcript in reversed(case.complaints)),
        *((transcript.document, "cn_defence") for transcript in case.defences),
    ]
    doc_id, source_kind = documents[0][0].doc_id, documents[0][1]
    turns = _turns(case, judgment)
    claims, outcomes, claim_numbers = _claims(case, judgment)
    row: Row = {"doc_id": doc_id, "case_id": case.case_id or doc_id, "source_kind": source_kind}
    row |= _case_columns(case, judgment, claims, turns, mask)
    claim_rows = []
    for number, (claim, found) in enumerate(zip(claims, outcomes, strict=True), 1):
        outcome = found.value if found else None
        grant = read_grant(claim, claims, outcome, judgment.decision) if judgment else Grant()
        claim_rows.append(claim_row(doc_id, number, claim, mask(claim.words), outcome, grant))
    utterances = [
        {"doc_id": doc_id, "utterance_no": number, "role": turn.role, "text": mask(turn.words.replace("\n", ""))}
        for number, turn in enumerate(turns, 1)
    ]

    add_cues(row, claim_rows, utterances)
    loans = loan_rows(row, claim_rows, utterances)

    reference = reference_of(case, decided)
    extractions: dict[str, Extraction] = {}
    for document, kind in documents:
        if document.doc_id in extractions:
            continue  # one file holds several pleadings
        is_main = document.doc_id == doc_id
        reason = _reason(case, kind, has_claims=bool(claims)) if is_main else "joined to its case"
        rows = {"cases": [row], "claims": claim_rows, "utterances": utterances, **loans} if is_main else {}
        details = MainlandDetails(row, claim_rows, claims, utterances if kind == "cn_hearing" else None)
        if judgment and document is decided:
            rows["evidence"] = evidence_rows(document.doc_id, judgment, claim_numbers, mask)
            details.judgment, details.evidence = judgment, rows["evidence"]
        extraction = Extraction(document.doc_id, row["status"], reason, rows, details, reference)
        if kind == "cn_judgment" and document is not decided:  # superseded: it has no rows, but says what it says
            [alone] = _extract(
                Case(case.court, case.case_id, judgments=[j for j in case.judgments if j[0] is document])
            )
            extraction.details, extraction.reference = alone.details, alone.reference
        extractions[document.doc_id] = extraction
    return list(extractions.values())


def _case_columns(case: Case, judgment: Judgment | None, claims: list[Claim], turns: list[Turn], mask: Masking) -> Row:
    final = judgment.claims if judgment and judgment.claims else claims
    row: Row = {
        "status": "decided" if judgment else "open",
        "input_kind": "hearing" if case.hearings else "pleadings",
        "court": case.court,
        "province": province_of(case.court, case.case_id),
        "decided_on": judgment.decision.decided_on if judgment else None,
        "filed_on": _filed_on(case, judgment),
        "pending_on": _pending_on(case, judgment, turns),
        "defendant_absent": _defendant_absent(case, judgment),
        "principal_claimed_cny": principal_of(final),
        "currency": currency_of(final) if final else None,
    }
    if judgment:
        row |= {fact: fact in judgment.facts for fact in FACTS}
        row["principal_awarded_cny"] = principal_awarded(judgment)
        row["review"] = review_of(row)
        row["fact_summary"] = mask(judgment.cleaned.text[slice(*judgment.sections.findings)].strip()) or None
    return row


def _turns(case: Case, judgment: Judgment | None) -> list[Turn]:
    """Speakers often just refer to their pleadings, so those come before a hearing's turns."""
    later = [turn for transcript in (*case.defences, *case.hearings) for turn in transcript.turns]
    if judgment and not case.hearings:
        return judgment.pleadings + later
    return (case.complaints[-1].turns if case.complaints else []) + later


def _defendant_absent(case: Case, judgment: Judgment | None) -> bool | None:
    if case.hearings:
        return is_undefended([turn for hearing in case.hearings for turn in hearing.turns])
    return judgment.defendant_absent if judgment else None


def _claims(case: Case, judgment: Judgment | None) -> tuple[list[Claim], list[Finding[str] | None], dict[int, int]]:
    """The case's claims, their outcomes, and the number in the case of each claim that the judgment recites."""
    heard: list[Claim] = []
    if case.hearings or not (judgment and judgment.claims):
        heard = spoken_claims(case.complaints[-1].turns, []) if case.complaints else []
        heard = spoken_claims([turn for hearing in case.hearings for turn in hearing.turns], heard)
    if not judgment:
        return heard, [None] * len(heard), {}
    if not judgment.claims:
        return heard, read_outcomes(heard, judgment.decision), {}
    claims = heard or judgment.claims
    matches = match_claims(heard, judgment.claims) if heard else {index: index for index in range(len(claims))}
    outcomes = {index: judgment.outcomes[recited] for recited, index in matches.items()}
    numbers = {recited: index + 1 for recited, index in matches.items()}
    return claims, [outcomes.get(index) for index in range(len(claims))], numbers


def _filed_on(case: Case, judgment: Judgment | None) -> date | None:
    """A heard case's inputs never come from its judgment, so that they stay the same when it arrives."""
    accepted = judgment.decision.filed_on if judgment and not case.hearings else None
    return accepted or next((complaint.held_on for complaint in case.complaints if complaint.held_on), None)


def _pending_on(case: Case, judgment: Judgment | None, turns: list[Turn]) -> date | None:
    if known := _filed_on(case, judgment) or next((each.held_on for each in case.hearings if each.held_on), None):
        return known
    if case.case_id:
        return date(int(case.case_id[1:5]), 7, 1)  # the middle of its number's year
    pleaded = (found.value for turn in turns for found in find_dates(turn.words))
    return max(pleaded, default=None) if judgment else None


def _reason(case: Case, kind: str, *, has_claims: bool) -> str:
    lacks = {"no claims found": not has_claims, "no case number": kind != "cn_judgment" and not case.case_id}
    return "; ".join(what for what, lacking in lacks.items() if lacking) or "claims read"
