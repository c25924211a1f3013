"""Join a case's documents, and turn them into its rows."""

import re
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial

from extractors.mainland.claims.matching import match_claims
from extractors.mainland.claims.outcomes import read_outcomes
from extractors.mainland.claims.prayer import Claim
from extractors.mainland.cues import add_cues
from extractors.mainland.details import MainlandDetails
from extractors.mainland.document.docket import short_court
from extractors.mainland.document.hearing import Transcript, claims_after, is_undefended, read_complaint, read_hearing
from extractors.mainland.document.people import People
from extractors.mainland.document.pleadings import Turn
from extractors.mainland.judgment import Judgment, read_judgment
from extractors.mainland.masking import mask_passage
from extractors.mainland.release import extract_record
from extractors.mainland.rows import claim_row, evidence_rows, principal_awarded, principal_of
from extractors.mainland.screen import screen
from extractors.text.dates import find_dates
from extractors.text.rules import Finding
from warehouse.schema.mainland import FACTS
from warehouse.schema.records import Document, Extraction, Kind, Screening
from warehouse.schema.table import Row


@dataclass(slots=True)
class _Case:
    """The documents of one case in one court."""

    court: str | None = None
    case_id: str | None = None
    hearings: list[Transcript] = field(default_factory=list)
    complaints: list[Transcript] = field(default_factory=list)
    judgments: list[tuple[Document, Screening]] = field(default_factory=list)


def extract_case(documents: list[tuple[Document, Kind]]) -> list[Extraction]:
    """One extraction for each of the documents that share a `case_id`, in their order.

    The case's rows stand under its first hearing, else its judgment, else its complaint. Evidence stands under the
    judgment, into whose text it points.
    """
    extractions = {document.doc_id: extract_record(document) for document, kind in documents if kind == "cn_msjudge"}
    for case in _by_court([(document, kind) for document, kind in documents if kind != "cn_msjudge"]):
        extractions |= {extraction.doc_id: extraction for extraction in _extract(case)}
    return [extractions[document.doc_id] for document, _ in documents]


def _by_court(documents: list[tuple[Document, Kind]]) -> list[_Case]:
    """Before 2016 two courts could issue the same number. A document that names no court joins only a sole one."""
    screenings = {document.doc_id: screen(document) for document, _ in documents}
    named = {short_court(screening.court) for screening in screenings.values() if screening.court}
    courts = [court for court in named if not any(other != court and other.endswith(court) for other in named)]
    cases: dict[str, _Case] = {}
    for document, kind in sorted(documents, key=lambda each: each[0].doc_id):
        screening = screenings[document.doc_id]
        fitting = [court for court in courts if court.endswith(short_court(screening.court or ""))]
        case = cases.setdefault(fitting[0] if len(fitting) == 1 else "", _Case())
        case.court, case.case_id = case.court or screening.court, case.case_id or screening.case_id
        if kind == "cn_judgment":
            case.judgments.append((document, screening))
        elif kind == "cn_hearing":
            case.hearings.append(read_hearing(document))
        else:
            case.complaints.append(read_complaint(document))
    for case in cases.values():
        _sort_by_time(case.hearings)
        _sort_by_time(case.complaints)
        case.judgments.sort(key=lambda each: (each[1].decided_on or date.min, each[0].issued_at))
    return list(cases.values())


def _sort_by_time(transcripts: list[Transcript]) -> None:
    """By date where all have one, then by the hearing's number (a first one often has none), then by name."""
    dated = all(transcript.held_on for transcript in transcripts)

    def sort_key(transcript: Transcript) -> tuple[date, int, str]:
        name = re.sub(r"\d+", lambda digits: digits[0].zfill(12), transcript.document.doc_id)
        return transcript.held_on if dated and transcript.held_on else date.min, transcript.number or 1, name

    transcripts.sort(key=sort_key)


def _extract(case: _Case) -> list[Extraction]:
    # Hearings are read first, so that their masked text stays the same when the judgment arrives.
    people = People(*(transcript.text for transcript in [*case.complaints[-1:], *case.hearings]))
    decided, screening = case.judgments[-1] if case.judgments else (None, None)
    judgment = read_judgment(decided.text, people) if decided else None
    mask = cache(partial(mask_passage, people=people))

    documents = [
        *((transcript.document, "cn_hearing") for transcript in case.hearings),
        *((document, "cn_judgment") for document, _ in reversed(case.judgments)),
        *((transcript.document, "cn_complaint") for transcript in reversed(case.complaints)),
    ]
    doc_id, source_kind = documents[0][0].doc_id, documents[0][1]
    turns = _turns(case, judgment)
    claims, outcomes, claim_numbers = _claims(case, judgment)
    row: Row = {
        "doc_id": doc_id,
        "case_id": case.case_id or doc_id,
        "status": "decided" if judgment else "open",
        "source_kind": source_kind,
        "input_kind": "hearing" if case.hearings else "pleadings",
        "court": case.court,
        "decided_on": screening.decided_on if screening else None,
        "filed_on": _filed_on(case, judgment),
        "pending_on": _pending_on(case, judgment, turns),
        "defendant_absent": is_undefended(turns) if case.hearings else judgment.defendant_absent if judgment else None,
        "principal_claimed_cny": principal_of(judgment.claims if judgment and judgment.claims else claims),
    }
    if judgment:
        row |= {fact: fact in judgment.facts for fact in FACTS}
        row["principal_awarded_cny"] = principal_awarded(judgment)
        row["fact_summary"] = mask(judgment.cleaned.text[slice(*judgment.sections.findings)].strip()) or None
    claim_rows = [
        claim_row(doc_id, number, claim, mask(claim.words), outcome.value if outcome else None)
        for number, (claim, outcome) in enumerate(zip(claims, outcomes, strict=True), 1)
    ]
    utterances = [
        {"doc_id": doc_id, "utterance_no": number, "role": turn.role, "text": mask(turn.words.replace("\n", ""))}
        for number, turn in enumerate(turns, 1)
    ]

    add_cues(row, claim_rows, utterances)

    extractions = []
    for document, kind in documents:
        is_main = document.doc_id == doc_id
        reason = _reason(case, kind, has_claims=bool(claims)) if is_main else "joined to its case"
        rows = {"cases": [row], "claims": claim_rows, "utterances": utterances} if is_main else {}
        details = MainlandDetails(row, claim_rows, claims, utterances if kind == "cn_hearing" else None)
        if judgment and document is decided:
            rows["evidence"] = evidence_rows(document.doc_id, judgment, claim_numbers, mask)
            details.judgment, details.evidence = judgment, rows["evidence"]
        extractions.append(Extraction(document.doc_id, row["status"], reason, rows, details=details))
    return extractions


def _turns(case: _Case, judgment: Judgment | None) -> list[Turn]:
    if case.hearings:
        return [turn for hearing in case.hearings for turn in hearing.turns]
    if judgment:
        return judgment.pleadings
    return case.complaints[-1].turns if case.complaints else []


def _claims(case: _Case, judgment: Judgment | None) -> tuple[list[Claim], list[Finding[str] | None], dict[int, int]]:
    """The case's claims, their outcomes, and the number in the case of each claim that the judgment recites."""
    heard: list[Claim] = []
    if case.hearings or not (judgment and judgment.claims):
        heard = claims_after(case.complaints[-1].turns, []) if case.complaints else []
        heard = claims_after([turn for hearing in case.hearings for turn in hearing.turns], heard)
    if not judgment:
        return heard, [None] * len(heard), {}
    if not judgment.claims:
        return heard, read_outcomes(heard, judgment.decision), {}
    claims = heard or judgment.claims
    matches = match_claims(heard, judgment.claims) if heard else {index: index for index in range(len(claims))}
    outcomes = {index: judgment.outcomes[recited] for recited, index in matches.items()}
    numbers = {recited: index + 1 for recited, index in matches.items()}
    return claims, [outcomes.get(index) for index in range(len(claims))], numbers


def _filed_on(case: _Case, judgment: Judgment | None) -> date | None:
    """A heard case's inputs never come from its judgment, so that they stay the same when it arrives."""
    accepted = judgment.decision.filed_on if judgment and not case.hearings else None
    return accepted or next((complaint.held_on for complaint in case.complaints if complaint.held_on), None)


def _pending_on(case: _Case, judgment: Judgment | None, turns: list[Turn]) -> date | None:
    if known := _filed_on(case, judgment) or next((each.held_on for each in case.hearings if each.held_on), None):
        return known
    if case.case_id:
        return date(int(case.case_id[1:5]), 7, 1)
    pleaded = (found.value for turn in turns for found in find_dates(turn.words))
    return max(pleaded, default=None) if judgment else None


def _reason(case: _Case, kind: str, *, has_claims: bool) -> str:
    lacks = {"no claims found": not has_claims, "no case number": kind != "cn_judgment" and not case.case_id}
    return "; ".join(what for what, lacking in lacks.items() if lacking) or "claims read"
