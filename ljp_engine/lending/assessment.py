"""Applies every rule to a case, and works out its debt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ljp_engine.lending.finding import Finding, found, heads_of
from ljp_engine.lending.interest import contract_day, default_day, loans_of
from ljp_engine.lending.lawsuit import ACCRUING, AGREED_RATES, Claim, Lawsuit, Loan
from ljp_engine.lending.ledger import Ledger
from ljp_engine.lending.rules.guarantee import guarantee
from ljp_engine.lending.rules.limitation import limitation
from ljp_engine.lending.rules.principal import principal
from ljp_engine.lending.rules.rates import rates
from ljp_engine.lending.rules.spouse import spouse
from ljp_engine.lending.rules.validity import fees, proof, validity
from warehouse.schema.rates import LPR_CAP_FROM
from warehouse.schema.table import Row

_WEIGHT = {"rejects": 0, "reduces": 1, "risk": 2, "none": 3}
_SET_LIABLE = ("set_guarantor_liable", "set_joint_debt")


class Debt(NamedTuple):
    principal_cny: float | None
    interest_cny: float | None
    missing: list[str]
    lines: list[Row]


class Assessment(NamedTuple):
    lawsuit: Lawsuit
    findings: list[list[Finding]]
    """For each claim, the weightiest first."""
    debt: Debt
    rates_outdated: bool


def assess(lawsuit: Lawsuit) -> Assessment:
    lawsuit = _with_sums_that_add_up(lawsuit)
    ledgers: list[Ledger] = []
    for loan in lawsuit.loans:
        ledgers.append(Ledger(lawsuit, loan, ledgers[-1].surplus if ledgers else ()))
    shared = list(principal(lawsuit, ledgers))
    for loan in lawsuit.loans:
        shared += [finding for rule in (proof, validity, limitation) for finding in rule(lawsuit, loan)]
    outdated = [loan for loan in lawsuit.loans if _last_rate_day(lawsuit, loan) > lawsuit.rates.known_until]
    shared += [found("rates_outdated", "none", ACCRUING, loan, end=lawsuit.rates.known_until) for loan in outdated[:1]]
    findings = [_on_claim(lawsuit, claim, shared) for claim in lawsuit.claims]
    accrues = bool(lawsuit.asking(*ACCRUING))
    return Assessment(lawsuit, findings, _debt(lawsuit, ledgers, shared), bool(outdated) and accrues)


def _with_sums_that_add_up(lawsuit: Lawsuit) -> Lawsuit:
    """Loans of which one lacks its sum cannot be told apart, and are taken as one, on the terms that they share."""
    first, *others = loans = lawsuit.loans
    if not others or all(loan["face_cny"] for loan in loans):
        return lawsuit
    shared = {name: value if all(loan[name] == value for loan in others) else None for name, value in first.items()}
    return replace(lawsuit, loans=[Loan(shared | {"face_cny": None}, first.statements, first.events)])


def decided_outcome(findings: Sequence[Finding]) -> str | None:
    """The outcome that one claim's findings settle, if they do."""
    return next(filter(None, map(decides, findings)), None)


def decides(finding: Finding) -> str | None:
    if finding.reason in _SET_LIABLE and finding.is_on_whole:
        return "support"
    return {"rejects": "reject", "reduces": "partial"}.get(finding.effect)


def _on_claim(lawsuit: Lawsuit, claim: Claim, shared: Sequence[Finding]) -> list[Finding]:
    heads, owed = heads_of(lawsuit, claim)
    loans, findings = lawsuit.loans, list(shared)
    if len(loans) > 1:
        meant = {id(loan) for part in claim.parts if part["head"] != "liability" for loan in loans_of(lawsuit, part)}
        if meant:
            loans = [loan for loan in loans if id(loan) in meant]
            findings = [finding for finding in shared if id(finding.loan) in meant]
    for loan in loans:
        findings += _own(lawsuit, loan, claim, heads)
    findings = [finding for finding in findings if finding.heads & heads and not _is_credited(lawsuit, claim, finding)]
    if not findings:
        return []
    # A claim is rejected only if nothing is left of any of its heads, on any of its loans.
    lost = {(head, id(each.loan)) for each in findings if each.effect == "rejects" for head in each.heads}
    if lost and any((head, id(loan)) not in lost for head in owed for loan in loans):
        findings = [each._replace(effect="reduces") if each.effect == "rejects" else each for each in findings]
    distinct: dict[str, Finding] = {}
    for finding in sorted(findings, key=lambda each: _WEIGHT[each.effect]):
        if finding.reason not in distinct:
            distinct[finding.reason] = finding._replace(is_on_whole=owed <= finding.heads)
    if any(each.effect != "none" and each.heads <= ACCRUING for each in distinct.values()):
        distinct.pop("within_cap", None)
    return list(distinct.values())


def _own(lawsuit: Lawsuit, loan: Loan, claim: Claim, heads: frozenset[str]) -> Iterator[Finding]:
    if heads & ACCRUING:
        yield from rates(lawsuit, loan, claim)
    if "fees" in heads:
        yield from fees(lawsuit, loan)
    if "guarantor" in heads:
        yield from guarantee(lawsuit, loan, claim)
    if "spouse" in heads:
        yield from spouse(lawsuit, loan)


def _is_credited(lawsuit: Lawsuit, claim: Claim, finding: Finding) -> bool:
    """Whether a claim for interest alone already runs on the principal that is left."""
    left = finding.values.get("left")
    if "claimed" not in finding.values or finding.reason.startswith("sum_") or not isinstance(left, float):
        return False
    bases = [part["base_cny"] for part in claim.parts]
    return bool(bases) and not claim.asking("principal", "total") and all(base and base <= left + 1 for base in bases)


def _last_rate_day(lawsuit: Lawsuit, loan: Loan) -> date:
    """The latest day whose LPR sets the loan's cap or its overdue rate."""
    lent_on = contract_day(lawsuit, loan)
    day = lent_on if lent_on and lent_on >= LPR_CAP_FROM else lawsuit.filing.day
    agreed = any(map(loan.get, AGREED_RATES))
    return day if agreed else max(day, min(default_day(lawsuit, loan), lawsuit.reckoned_to))


def _debt(lawsuit: Lawsuit, ledgers: Sequence[Ledger], shared: Sequence[Finding]) -> Debt:
    """What the court can order: no more than is claimed, and nothing on a loan that is repaid or time-barred."""
    if lawsuit.row.get("currency") not in (None, "CNY"):
        return Debt(None, None, ["currency"], [])
    claimed = lawsuit.row.get("principal_claimed_cny")
    lines: list[Row] = []
    owed, interest = 0.0, 0.0
    principal_lacks, interest_lacks = [], []
    for loan, ledger in zip(lawsuit.loans, ledgers, strict=True):
        lines += ledger.lines
        lost = (each for each in shared if each.loan is loan and each.effect == "rejects" and "guarantor" in each.heads)
        if finding := next(lost, None):
            entry = "settled" if finding.reason == "repaid_in_full" else "unenforceable"
            lines.append({"loan_no": loan["loan_no"], "entry": entry, "principal_owed_cny": 0, "interest_owed_cny": 0})
            continue
        owed, interest = owed + ledger.principal, interest + max(ledger.interest, 0)
        principal_lacks += ledger.principal_lacks
        interest_lacks += ledger.interest_lacks
    if claimed and owed > claimed:
        owed = claimed
        lines.append({"entry": "principal_claimed", "principal_owed_cny": owed, "interest_owed_cny": interest})
    missing = list(dict.fromkeys(principal_lacks + interest_lacks))
    return Debt(None if principal_lacks else owed, None if missing else interest, missing, [] if missing else lines)
