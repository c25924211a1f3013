"""One record of the MSJudge release, with its known defects named."""

import json
import re
from typing import Any

from extractors.mainland.claims.prayer import make_claim
from extractors.mainland.cues import add_cues
from extractors.mainland.details import MainlandDetails
from extractors.mainland.masking import mask_details
from extractors.mainland.rows import claim_row
from extractors.text.cleaning import clean
from warehouse.schema.mainland import FACTS
from warehouse.schema.records import Document, Extraction

_ROLES = {"审": "judge", "原": "plaintiff", "被": "defendant"}
_OUTCOMES = {"Reject": "reject", "Partially Support": "partial", "Support": "support"}
_RECORD_NUMBER = re.compile(r":(\d{1,15}):")


def extract_record(document: Document) -> Extraction:
    """A record with several defects lists them all in its reason, in a fixed order."""
    try:
        record = json.loads(document.text)
        words = [line.strip() for line in mask_details(record["court_debate"]).rstrip("\n").split("\n")]
        roles = record["roles"].split() if isinstance(record["roles"], str) else record["roles"]
        roles = [_ROLES.get(role, "other") for role in roles]
        texts = [text.strip() for text in record.get("claims") or ()]
        labels = [_OUTCOMES.get(label) for label in record.get("claims_labels") or ()]
        facts, fact_defects = _facts(record.get("fact_labels") or {})
        summary = mask_details(record.get("fact_description") or "")
    except (ValueError, KeyError, TypeError, AttributeError):
        return Extraction(document.doc_id, "refused", "malformed record")
    if len(roles) != len(words):
        return Extraction(document.doc_id, "refused", "roles do not match utterances")
    matched = len(labels) == len(texts)
    read = [make_claim(clean(text).text, (0, 0), "release") for text in texts if text]
    labelled = [(text, labels[index] if matched else None) for index, text in enumerate(texts) if text]
    claims = [
        claim_row(document.doc_id, number, claim, mask_details(text), label)
        for number, (claim, (text, label)) in enumerate(zip(read, labelled, strict=True), 1)
    ]
    defects = {
        "no claims": not texts,
        "empty claim": not all(texts),
        "labels do not match claims": not matched or None in labels,
        **fact_defects,
    }
    number = _RECORD_NUMBER.search(document.doc_id)
    case = {
        "doc_id": document.doc_id,
        "case_id": document.doc_id,
        "status": "decided",
        "source_kind": "cn_msjudge",
        "record_no": int(number[1]) if number else None,
        "input_kind": "hearing",
        "defendant_absent": all(
            not said or "缺席" in said for role, said in zip(roles, words, strict=True) if role == "defendant"
        ),
        "fact_summary": summary or None,
        **facts,
    }
    spoken = [(role, said) for role, said in zip(roles, words, strict=True) if said]
    utterances = [
        {"doc_id": document.doc_id, "utterance_no": number, "role": role, "text": said}
        for number, (role, said) in enumerate(spoken, 1)
    ]
    add_cues(case, claims, utterances)
    reason = "; ".join(defect for defect, present in defects.items() if present) or "sound record"
    rows = {"cases": [case], "claims": claims, "utterances": utterances}
    return Extraction(document.doc_id, "decided", reason, rows, details=MainlandDetails(case, claims, read))


def _facts(labels: dict[str, Any]) -> tuple[dict[str, bool | None], dict[str, bool]]:
    """Doubtful labels become null. The authors read every one of them as true."""
    given = {name.lower().replace(" ", "_"): int(value) for name, value in labels.items()}
    facts = {fact: {0: False, 1: True}.get(given.get(fact, -1)) for fact in FACTS}
    copied = bool(facts["limitation_of_action"] and facts["repayment_behavior"])
    if copied:
        facts["limitation_of_action"] = None
    return facts, {"fact label of -1": -1 in given.values(), "limitation copies repayment": copied}
