"""What the rules of law give the model: findings and the loan's terms as features, and the outcomes they settle."""

from datetime import timedelta

import numpy as np

from ljp_engine.lending.assessment import Assessment
from ljp_engine.lending.finding import Finding
from ljp_engine.lending.lawsuit import ACCRUING, Claim, Lawsuit
from ljp_engine.lending.reasons import REASONS
from ljp_engine.msjudge.arrays import Floats, Ints
from warehouse.schema.mainland import OUTCOMES

UNDECIDED = -1
_REJECT, _PARTIAL = OUTCOMES.index("reject"), OUTCOMES.index("partial")
_DOUBT = 0.12
"""The share of the model's own probabilities that is kept beside a finding: the loan may have been misread."""
_MOST_REJECTED = 0.45
"""Keeps rejection from becoming the likeliest outcome of a claim that a finding only reduces."""

_STATED = (
    "has_note", "no_due_date", "due_on", "lent_on", "rate_pct", "overdue_rate_pct", "penalty_rate_pct", "penalty_cny",
    "fee_clause", "principal_repaid_cny", "interest_paid_cny", "other_repaid_cny", "interest_paid_to", "guarantee_form",
    "guarantee_months", "spouses", "spouse_signed", "admits_loan", "denies_loan", "denies_receipt",
    "pleads_other_dealings", "pleads_limitation", "pleads_not_joint_debt", "pleads_excess_interest",
)  # fmt: skip
_LOAN_FEATURES = {factor: f"loan:{factor}" for factor in _STATED}
_OF_CLAIM = (
    "rejects",
    "reduces",
    "risk",
    "part_at_risk",
    "all_met",
    "accrues_as_agreed",
    "adds_up",
    "several_loans",
    "lump",
    "stale",
)
_MET = ("within_cap", "fee_clause", "guarantee_in_time", "spouse_signed", "spouse_presumed", "spouse_shared_use")

LAW_FEATURES = (
    *(f"law:{name}" for name in _OF_CLAIM),
    *_LOAN_FEATURES.values(),
    *(f"met:{name}" for name in _MET),
    *(f"risk:{name}" for name, reason in REASONS.items() if reason.risks),
)
"""Stored models ask for these by name, so a released reason that is a risk must keep its name."""


def risk_weights(assessment: Assessment) -> list[tuple[float, ...]]:
    """For each claim, the share of the probability that its risks move to each outcome.

    Models learn from judgments, whose summaries of the pleadings leave out terms that were agreed. In a party's own
    papers such a silence counts, and there are no outcomes from which to learn how much.
    """
    weights = []
    for findings in assessment.findings:
        shares = dict.fromkeys(OUTCOMES, 0.0)
        for finding in findings if assessment.lawsuit.row.get("source_kind") != "cn_judgment" else ():
            reason = REASONS[finding.reason]
            if finding.effect == "risk" and reason.risks:
                outcome = reason.risks if finding.is_on_whole else "partial"
                shares[outcome] = max(shares[outcome], reason.weight)
        weights.append(tuple(shares.values()))
    return weights


def law_features(assessment: Assessment) -> list[tuple[str, ...]]:
    """For each claim, the names of those that hold."""
    lawsuit, debt = assessment.lawsuit, assessment.debt
    shared = {name: True for loan in lawsuit.loans for factor, name in _LOAN_FEATURES.items() if loan[factor]}
    claimed = lawsuit.row.get("principal_claimed_cny")
    shared["law:adds_up"] = bool(claimed and debt.principal_cny == claimed)
    shared["law:several_loans"] = len(lawsuit.loans) > 1
    features = []
    for claim, findings in zip(lawsuit.claims, assessment.findings, strict=True):
        effects = {finding.effect for finding in findings}
        own = {f"law:{effect}": True for effect in effects - {"none"}} | _of_claim(lawsuit, claim)
        own |= dict.fromkeys(filter(None, map(_feature_of, findings)), True)
        own["law:all_met"] = effects <= {"none"} and not debt.missing and shared["law:adds_up"]
        own["law:accrues_as_agreed"] = own["law:all_met"] and own.get("met:within_cap", False)
        # Sorted, since a set's order differs between processes, and a checkpoint is found by the cases' fingerprint.
        features.append(tuple(sorted(name for name, holds in (shared | own).items() if holds)))
    return features


def _feature_of(finding: Finding) -> str | None:
    if finding.effect != "risk":
        return f"met:{finding.reason}" if finding.effect == "none" else None
    cuts_a_part = REASONS[finding.reason].risks == "reject" and not finding.is_on_whole
    return "law:part_at_risk" if cuts_a_part else f"risk:{finding.reason}"


def _of_claim(lawsuit: Lawsuit, claim: Claim) -> dict[str, bool]:
    accruing = claim.asking(*ACCRUING)
    starts = [part["starts_on"] for part in accruing if part["starts_on"]]
    return {
        "law:lump": any(part["asked_cny"] for part in accruing),
        "law:stale": bool(starts) and lawsuit.filing.day - min(starts) > timedelta(days=730),
    }


def settle(probabilities: Floats, decided: Ints, risks: Floats) -> Floats:
    """[claims, outcomes] once the findings have their way. A claim that must be cut may still fail altogether."""
    for outcome in (_PARTIAL, _REJECT):
        share = risks[:, outcome, None]
        probabilities = (1 - share) * probabilities + share * np.eye(len(OUTCOMES))[outcome]
    certain = np.eye(len(OUTCOMES))[decided]
    rejected = probabilities[:, _REJECT] * (decided == _PARTIAL)
    certain[:, _REJECT] += rejected.clip(max=_MOST_REJECTED - _DOUBT)
    certain[:, _PARTIAL] -= rejected.clip(max=_MOST_REJECTED - _DOUBT)
    return np.where(decided[:, None] == UNDECIDED, probabilities, (1 - _DOUBT) * certain + _DOUBT * probabilities)
