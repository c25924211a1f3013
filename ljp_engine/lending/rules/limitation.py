"""Limitation, which counts only if a defendant pleads it."""

from collections.abc import Iterable, Iterator
from datetime import date

from ljp_engine.lending.finding import EVERYTHING, Finding, found
from ljp_engine.lending.lawsuit import Lawsuit, Loan
from ljp_engine.lending.payments import interest_paid_to, months_after

THREE_YEARS_FROM = date(2017, 10, 1)


def period_end(start: date) -> date:
    """Two years that were spent before the period became three stay spent."""
    two_years = months_after(start, 24)
    return two_years if two_years < THREE_YEARS_FROM else months_after(start, 36)


def limitation(lawsuit: Lawsuit, loan: Loan) -> Iterator[Finding]:
    if (barred := lawsuit.facts.get("limitation_of_action")) is not None:
        yield found("set_time_barred" if barred else "set_in_time", "rejects" if barred else "none", EVERYTHING, loan)
        return
    pleaded, filing = loan["pleads_limitation"], lawsuit.filing
    plea = ("pleads_limitation", "due_on", "demanded", "last_interrupted_on")
    start = loan["due_on"] or loan["first_demand_on"]
    if not start:
        if pleaded and loan["no_due_date"]:
            yield found("limitation_not_begun", "none", EVERYTHING, loan, "pleads_limitation", "no_due_date")
        elif pleaded:
            yield found("limitation_undated", "risk", EVERYTHING, loan, *plea)
        return
    admitted, alleged = _interruptions(loan)
    end = _extended(start, admitted)
    if (filing.latest if pleaded else filing.day) <= end:
        if pleaded:
            reason = "limitation_in_time" if filing.day <= period_end(start) else "limitation_interrupted"
            yield found(reason, "none", EVERYTHING, loan, *plea, end=end)
    elif not pleaded:
        if lawsuit.is_answered:
            yield found("limitation_not_pleaded", "none", EVERYTHING, loan, "due_on", end=end)
        else:
            yield found("limitation_if_pleaded", "risk", EVERYTHING, loan, *plea, end=end)
    elif _is_waived(loan, end, filing.day):
        yield found("limitation_waived", "none", EVERYTHING, loan, *plea, end=end)
    elif _is_told_unopposed(loan, start, filing.latest):
        yield found("limitation_interruption_told", "risk", EVERYTHING, loan, *plea)
    elif filing.earliest <= _extended(start, alleged) or _may_be_interrupted(loan, alleged, filing.earliest):
        yield found("limitation_unproved", "risk", EVERYTHING, loan, *plea, end=end)
    else:
        yield found("time_barred", "rejects" if loan["due_on"] else "risk", EVERYTHING, loan, *plea, end=end)


def _interruptions(loan: Loan) -> tuple[list[date], list[date]]:
    """The days of those that need no proof, and of all."""
    days = [
        (event["happened_on"], event["standing"] == "admitted" or event["said_by"] == "defendant")
        for event in loan.events
        if event["kind"] != "guarantor_demand"
    ]
    days.append((loan["last_interrupted_on"], loan.is_admitted("last_interrupted_on")))
    days.append((interest_paid_to(loan), not loan.is_disputed("interest_paid_to")))
    return [day for day, proved in days if day and proved], [day for day, _ in days if day]


def _extended(start: date, interruptions: Iterable[date]) -> date:
    end = period_end(start)
    for day in sorted(interruptions):
        if start < day <= end:
            end = period_end(day)
    return end


def _is_waived(loan: Loan, end: date, filed_on: date) -> bool:
    """By an admitted promise to pay, made after the period had ended."""
    promised = (
        each["happened_on"] for each in loan.events if (each["kind"], each["standing"]) == ("promise", "admitted")
    )
    return any(day and day > end and period_end(day) >= filed_on for day in promised)


def _is_told_unopposed(loan: Loan, start: date, filed_on: date) -> bool:
    told = [event for event in loan.events if event["happened_on"] and event["standing"] != "disputed"]
    promised = any(event["kind"] == "promise" and period_end(event["happened_on"]) >= filed_on for event in told)
    days = (event["happened_on"] for event in told if event["kind"] != "guarantor_demand")
    return promised or filed_on <= _extended(start, days)


def _may_be_interrupted(loan: Loan, alleged: list[date], filed_on: date) -> bool:
    """By undated demands or payments, or revived by a late payment or promise."""
    undated = any(not event["happened_on"] and event["kind"] != "guarantor_demand" for event in loan.events)
    demands = {event["happened_on"] for event in loan.events if event["kind"] in ("demand", "suit")}
    revived = any(period_end(day) >= filed_on for day in alleged if day not in demands)
    return undated or revived or (bool(loan["demanded"] or loan.is_disputed("demanded")) and not demands)
