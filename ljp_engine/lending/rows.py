"""Assessments as the published tables."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from ljp_engine.lending.articles import cite
from ljp_engine.lending.assessment import Assessment, decides
from ljp_engine.lending.reasons import REASONS
from warehouse.schema.suits.lending import CLAIM_FINDINGS, DEBT_SCHEDULE, DEBTS
from warehouse.schema.table import Row

_MISSING = {
    "face_cny": ("the sum that was lent", "借款金额"),
    "lent_on": ("the date of the loan", "借款日期"),
    "due_on": ("the due date", "到期日"),
    "rate_pct": ("the agreed rate", "约定利率"),
    "repaid_on": ("the date of a repayment", "还款日期"),
    "currency": ("a sum in yuan", "人民币金额"),
}


def law_tables(assessments: Sequence[Assessment], model_version: str | None) -> dict[str, pa.Table]:
    rows = {
        CLAIM_FINDINGS: [row for each in assessments for row in _findings(each)],
        DEBTS: [_debt(each) for each in assessments],
        DEBT_SCHEDULE: [row for each in assessments for row in _schedule(each)],
    }
    for row in (*rows[CLAIM_FINDINGS], *rows[DEBTS]):
        row["model_version"] = model_version
    return {table.name: table.from_rows(each) for table, each in rows.items()}


def _findings(assessment: Assessment) -> Iterator[Row]:
    lawsuit = assessment.lawsuit
    for claim, findings in zip(lawsuit.claims, assessment.findings, strict=True):
        for number, finding in enumerate(findings, 1):
            reason, loan = REASONS[finding.reason], finding.loan
            made_on = (reason.rule.startswith("guarant") and loan["guaranteed_on"]) or loan["lent_on"]
            article, article_zh = cite(reason.articles, lawsuit.filing.day, made_on)
            because, because_zh = reason.sentences(finding.values)
            yield {
                "doc_id": lawsuit.row["doc_id"],
                "claim_no": claim.row["claim_no"],
                "finding_no": number,
                "loan_no": loan["loan_no"],
                "rule": reason.rule,
                "reason": finding.reason,
                "article": article,
                "article_zh": article_zh,
                "effect": finding.effect,
                "decides": decides(finding),
                "because": because,
                "because_zh": because_zh,
                "quote": finding.quote or (None if reason.rule == "corrected_fact" else claim.row["text"]),
            }


def _debt(assessment: Assessment) -> Row:
    lawsuit, debt = assessment.lawsuit, assessment.debt
    notes = []
    if debt.missing:
        english, chinese = zip(*(_MISSING[term] for term in debt.missing), strict=True)
        notes.append(
            (f"It cannot be worked out without {' and '.join(english)}.", f"缺少{'、'.join(chinese)}，无法计算。")
        )
    elif not lawsuit.asking("interest", "penalty", "total"):
        notes.append(("No interest is claimed.", "未请求利息。"))
    if assessment.rates_outdated:
        notes.append(REASONS["rates_outdated"].sentences({"end": lawsuit.rates.known_until}))
    return {
        "doc_id": lawsuit.row["doc_id"],
        "reckoned_to": lawsuit.reckoned_to,
        "filed_on": lawsuit.filing.day,
        "filed_basis": lawsuit.filing.basis,
        "principal_due_cny": _yuan(debt.principal_cny),
        "interest_due_cny": _yuan(debt.interest_cny),
        "missing": debt.missing,
        "rates_outdated": assessment.rates_outdated,
        "note": " ".join(english for english, _ in notes) or None,
        "note_zh": "".join(chinese for _, chinese in notes) or None,
    }


def _schedule(assessment: Assessment) -> Iterator[Row]:
    for number, line in enumerate(assessment.debt.lines, 1):
        rounded = {name: _yuan(value) if name.endswith("_cny") else value for name, value in line.items()}
        yield {"doc_id": assessment.lawsuit.row["doc_id"], "line_no": number, **rounded}


def _yuan(cny: float | None) -> int | None:
    return None if cny is None else min(round(cny), 2**63 - 1)
