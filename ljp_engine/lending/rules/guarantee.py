"""A guarantor's liability: its form, and the period in which it must be claimed."""

from collections.abc import Iterator
from datetime import date

from ljp_engine.lending.finding import Effect, Finding, found, if_proved
from ljp_engine.lending.interest import is_void
from ljp_engine.lending.lawsuit import Claim, Lawsuit, Loan
from ljp_engine.lending.payments import months_after
from ljp_engine.lending.rules.limitation import period_end

CIVIL_CODE_FROM = date(2021, 1, 1)
_PERIOD = ("guarantee_months", "guarantee_ends_on", "guarantee_until_repaid", "due_on")
_DEMAND = ("guarantor_demanded", "guarantor_demanded_on", "pleads_guarantee_expired")


def guarantee(lawsuit: Lawsuit, loan: Loan, claim: Claim) -> Iterator[Finding]:
    if (liable := lawsuit.facts.get("guarantee_liability")) is not None:
        yield found(
            "set_guarantor_liable" if liable else "set_guarantor_free",
            "none" if liable else "rejects",
            "guarantor",
            loan,
        )
        return
    form = loan["guarantee_form"]
    if form == "witness":
        yield found("witness", if_proved(loan, "rejects", "guarantee_form"), "guarantor", loan, "guarantee_form")
        return
    if not form:
        return
    if is_void(lawsuit, loan):
        yield found("guarantee_void", "reduces", "guarantor", loan, "funds_source", "professional_lender")
        return
    given_on = loan["guaranteed_on"] or loan["lent_on"]
    is_new = bool(given_on and given_on >= CIVIL_CODE_FROM)
    general = form == "general" or (form == "unstated" and is_new)
    if general:
        yield from _general(lawsuit, loan, claim)
    if loan["due_on"]:
        yield _period(lawsuit, loan, _period_end(loan, is_new), general)
    elif loan["pleads_guarantee_expired"]:
        yield found("guarantee_undated", "risk", "guarantor", loan, *_DEMAND)


def _general(lawsuit: Lawsuit, loan: Loan, claim: Claim) -> Iterator[Finding]:
    named = [set(part["against"] or ["anyone"]) for part in lawsuit.parts]
    if named and loan["guarantors"] and all(labels <= set(loan["guarantors"]) for labels in named):
        yield found(
            "general_guarantor_alone", if_proved(loan, "rejects", "guarantee_form"), "guarantor", loan, "guarantee_form"
        )
    elif not any(part["liable_as"] == "general_guarantor" for part in claim.parts):
        effect = if_proved(loan, "reduces", "guarantee_form") if "连带" in (claim.row["text"] or "") else "risk"
        yield found("general_guarantee", effect, "guarantor", loan, "guarantee_form")


def _period_end(loan: Loan, is_new: bool) -> date:
    due_on: date = loan["due_on"]
    ends_on: date | None = loan["guarantee_ends_on"]
    if ends_on and ends_on > due_on:
        return ends_on
    unagreed = 24 if loan["guarantee_until_repaid"] and not is_new else 6
    return months_after(max(due_on, loan["guaranteed_on"] or due_on), loan["guarantee_months"] or unagreed)


def _period(lawsuit: Lawsuit, loan: Loan, end: date, general: bool) -> Finding:
    """A joint guarantor must be asked to pay within the period; for a general one the borrower must be sued in it."""

    def finding(reason: str, effect: Effect) -> Finding:
        return found(reason, effect, "guarantor", loan, *_PERIOD, *_DEMAND, end=end)

    filing, pleaded = lawsuit.filing, loan["pleads_guarantee_expired"]
    if filing.day <= end:
        return finding("guarantee_in_time", "none")
    suits = [event["happened_on"] for event in loan.events if event["kind"] == "suit"]
    demanded_on = None if general else loan["guarantor_demanded_on"]
    if demanded_on and demanded_on <= end:
        if loan["pleads_limitation"] and period_end(demanded_on) < filing.earliest:
            return finding("guarantee_time_barred", "risk")
        if not loan.is_disputed("guarantor_demanded_on") and not loan.is_disputed("guarantor_demanded"):
            return finding("guarantee_demanded", "none")
        return finding("guarantee_unproved", "risk")
    if filing.earliest <= end or any(not day or day <= end for day in suits):
        return finding("guarantee_unproved", "risk")
    if not general and (loan["guarantor_demanded"] or loan.is_disputed("guarantor_demanded")) and not demanded_on:
        return finding("guarantee_unproved", "risk")
    never = loan["guarantor_demanded"] is False and loan.binds_lender("guarantor_demanded")
    if general or never or demanded_on or (pleaded and not loan["demanded"]):
        return finding("guarantee_expired", "rejects")
    # Courts have had to check the period unasked only since the Civil Code.
    return finding("guarantee_no_demand" if pleaded or filing.day >= CIVIL_CODE_FROM else "guarantee_unproved", "risk")
