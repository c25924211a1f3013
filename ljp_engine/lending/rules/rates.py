"""The interest and the penalty that a claim asks, against those that the law allows."""

from collections.abc import Iterator
from datetime import date

from ljp_engine.lending.finding import Effect, Finding, found, if_proved
from ljp_engine.lending.interest import (
    Allowed,
    Period,
    allowed,
    asked_rate,
    default_day,
    interest_on,
    is_for_term,
    is_lump,
    periods,
    stretches,
)
from ljp_engine.lending.lawsuit import DAY, Claim, Lawsuit, Loan
from ljp_engine.lending.payments import interest_paid_to
from ljp_engine.lending.rules.validity import void_reason
from warehouse.schema.table import Row

_ROUNDING_PCT = 0.06
_UNTIL_JUDGMENT = {"interest": 30 * DAY, "penalty": 365 * DAY}
"""A sum of interest is reckoned to about the filing day, but a penalty may fill the room that opens later."""
_LUMP_SLACK = 1.03
_ON_DEFAULT = ("penalty_cny", "penalty_rate_pct", "overdue_rate_pct", "overdue_rate_multiple")
_CREDITS = ("扣", "抵", "减", "已付", "已支付")
_AGREED = ("interest_agreed", "rate_pct", "rate_multiple", "overdue_rate_pct", "penalty_rate_pct")


def rates(lawsuit: Lawsuit, loan: Loan, claim: Claim) -> Iterator[Finding]:
    everyone = periods(lawsuit, loan)
    own = [period for period in everyone if period.part["claim_no"] == claim.row["claim_no"]]
    for period in own:
        yield from _start(lawsuit, loan, period)
        yield from _part_paid(loan, claim, period)
        first = period.start or loan["lent_on"] or lawsuit.filing.day
        days = [day for day, _ in stretches(lawsuit, loan, first, period.end)]
        if period.start is None and allowed(lawsuit, loan, first).basis == "none":
            days = days[1:] or days  # a claim that names no day asks for what the law gives
        for day in days:
            yield from _rate(lawsuit, loan, period, day, is_only=len(own) == 1)
        if period.part["head"] == "penalty":
            yield from _on_top(lawsuit, loan, period, everyone)
    for part in filter(is_lump, claim.asking("interest", "penalty")):
        if part["head"] == "penalty":
            yield from _on_top(lawsuit, loan, Period(part, default_day(lawsuit, loan), date.max), everyone)
        if len(lawsuit.loans) == 1:
            yield from _lump(lawsuit, loan, part)
    if claim.asking("penalty") and not any(loan[name] for name in _ON_DEFAULT):
        agreed = lawsuit.facts.get("liquidated_damages")
        if agreed is False or (agreed is None and not lawsuit.has_cue("penalty_agreed")):
            yield found("penalty_unagreed", "risk" if agreed is None else "rejects", "penalty", loan)


def _start(lawsuit: Lawsuit, loan: Loan, period: Period) -> Iterator[Finding]:
    head, start, paid_to = period.part["head"], period.start, interest_paid_to(loan)
    if not start:
        return
    if paid_to and start < paid_to - DAY and period.end > paid_to and head == "interest":
        yield found("interest_paid", "reduces", head, loan, "interest_paid_to", start=start, end=paid_to)
    elif loan["lent_on"] and start < loan["lent_on"] and not loan["first_lent_on"]:
        yield found("before_loan", "risk", head, loan, "lent_on", start=start, end=loan["lent_on"])


def _part_paid(loan: Loan, claim: Claim, period: Period) -> Iterator[Finding]:
    """Interest is asked from the loan's first day, although the lender admits that some was paid."""
    part, paid, lent_on = period.part, loan["interest_paid_cny"], loan["lent_on"]
    if not (paid and lent_on and period.start and period.start <= lent_on + DAY and part["head"] == "interest"):
        return
    credited = part["asked_cny"] or any(word in (claim.row["text"] or "") for word in _CREDITS)
    if loan.binds_lender("interest_paid_cny") and not (credited or interest_paid_to(loan)):
        said = loan.statements.get("interest_paid_cny")
        # A lender who tells of the payment unprompted usually means it to come off.
        if not said or said["said_by"] != "plaintiff":
            yield found(
                "interest_part_paid", "reduces", "interest", loan, "interest_paid_cny", start=period.start, paid=paid
            )


def _rate(lawsuit: Lawsuit, loan: Loan, period: Period, day: date, is_only: bool) -> Iterator[Finding]:
    lawful, head = allowed(lawsuit, loan, day), period.part["head"]
    asked = asked_rate(lawsuit, period, day, lawful.cap_pct)
    certain: Effect = "reduces" if asked is not None or period.part["rate_as"] == "agreed" else "risk"
    if asked is None and period.part["rate_as"] != "cap":
        asked = lawful.agreed_pct
    values = {"asked": asked, "cap": lawful.cap_pct, "allowed": lawful.rate_pct, "start": day}
    bank_rate = period.part["asked_multiple"] == 1
    above = asked is not None and asked > lawful.rate_pct + _ROUNDING_PCT and not bank_rate
    if lawful.basis == "void":
        reason, factor = void_reason(loan)
        yield found(reason, "reduces" if above else "risk", head, loan, factor)
    elif asked is not None and asked > lawful.cap_pct + _ROUNDING_PCT:
        yield found("above_cap", certain, head, loan, "rate_pct", "lent_on", **values)
    elif lawful.basis == "none":
        # A term of whole months is read as ending on the loan's day of the month, but notes often end it a day before.
        if not (day == loan["due_on"] and loan["lent_on"] and loan["lent_on"].day == day.day):
            yield _before_default(lawsuit, loan, period, day, is_only)
    elif above:
        yield _above_allowed(lawsuit, loan, lawful, head)._replace(values=values)
    elif asked is not None and lawful.basis != "unstated":
        contested = lawful.basis == "agreed" and (loan["interest_agreed"] == "oral" or not _undisputed(loan))
        if contested and not loan.is_admitted("interest_agreed"):
            yield found("rate_unproved", "risk", head, loan, *_AGREED)
        else:
            yield found("within_cap", "none", head, loan, *_AGREED, **values)


def _undisputed(loan: Loan) -> bool:
    return not (loan.is_disputed("interest_agreed") or loan.is_disputed("rate_pct"))


def _before_default(lawsuit: Lawsuit, loan: Loan, period: Period, day: date, is_only: bool) -> Finding:
    """Interest is asked for a day on which a loan without an agreed rate was not yet overdue."""
    head, overdue_from = period.part["head"], default_day(lawsuit, loan)
    words = ("interest_agreed", "due_on", "no_due_date")
    if day == loan["due_on"]:
        return found("day_early", "risk", head, loan, "due_on", start=day)
    if loan["interest_agreed"] not in ("none", "unclear"):
        reason = "interest_untold" if loan["due_on"] or day == loan["lent_on"] else "default_untold"
        return found(reason, "risk", head, loan, *words, start=day)
    if not loan["due_on"] and not loan["no_due_date"] and day != loan["lent_on"]:
        return found("default_untold", "risk", head, loan, *words, start=day)
    effect: Effect = "rejects" if is_only and period.end <= overdue_from + DAY else "reduces"
    return found("interest_unagreed", if_proved(loan, effect, "interest_agreed"), head, loan, *words, end=overdue_from)


def _above_allowed(lawsuit: Lawsuit, loan: Loan, lawful: Allowed, head: str) -> Finding:
    if lawful.basis == "agreed":
        clauses = any(loan[name] for name in _ON_DEFAULT) or lawsuit.has_cue("penalty_agreed")
        plain = head == "interest" and len(lawsuit.loans) == 1 and not clauses
        effect = if_proved(loan, "reduces", "rate_pct") if plain else "risk"
        return found("above_agreed", effect, head, loan, *_AGREED)
    if loan["interest_agreed"] is None or loan["penalty_cny"]:
        return found("overdue_rate_untold", "risk", head, loan, *_AGREED)
    return found("above_overdue_rate", if_proved(loan, "reduces", "interest_agreed"), head, loan, *_AGREED)


def _on_top(lawsuit: Lawsuit, loan: Loan, penalty: Period, everyone: list[Period]) -> Iterator[Finding]:
    """A penalty gets only the room that the interest leaves under the cap."""
    day = max(penalty.start or date.min, lawsuit.filing.day) if penalty.end == date.max else penalty.end - DAY
    lawful = allowed(lawsuit, loan, day)
    running = [period for period in everyone if period.part["head"] == "interest" and period.covers(day)]
    if not running or lawful.basis == "void":
        return
    interest = max(asked_rate(lawsuit, period, day, lawful.cap_pct) or lawful.rate_pct for period in running)
    room, values = lawful.cap_pct - interest, {"asked": interest, "cap": lawful.cap_pct}
    if room <= _ROUNDING_PCT:
        yield found("cap_filled", "rejects", "penalty", loan, *_AGREED, **values)
    elif is_lump(penalty.part):
        base = lawsuit.row.get("principal_claimed_cny") or loan["face_cny"]
        if base and loan["due_on"] and penalty.part["asked_cny"] > interest_on(base, room, loan["due_on"], day):
            yield found("cap_shared", "reduces", "penalty", loan, *_AGREED, "penalty_cny", **values)
    elif (asked_rate(lawsuit, penalty, day, lawful.cap_pct) or 0) > room + _ROUNDING_PCT:
        yield found("cap_shared", "reduces", "penalty", loan, *_AGREED, **values)


def _lump(lawsuit: Lawsuit, loan: Loan, part: Row) -> Iterator[Finding]:
    """A sum of interest or penalty, against the most that can accrue."""
    head, asked = part["head"], part["asked_cny"]
    start = loan["first_lent_on"] or loan["lent_on"] if head == "interest" else loan["due_on"]
    if not (start and loan["face_cny"]):
        return
    end = default_day(lawsuit, loan) if is_for_term(loan, part) else lawsuit.filing.latest + _UNTIL_JUDGMENT[head]
    spans = [(allowed(lawsuit, loan, first), first, after) for first, after in stretches(lawsuit, loan, start, end)]
    capped = sum(interest_on(loan["face_cny"], lawful.cap_pct, *span) for lawful, *span in spans)
    most = sum(interest_on(loan["face_cny"], lawful.rate_pct, *span) for lawful, *span in spans)
    if asked > capped * _LUMP_SLACK:
        yield found("sum_above_cap", "reduces", head, loan, *_AGREED, "penalty_cny", claimed=asked, left=capped)
    elif head == "interest" and asked > most * _LUMP_SLACK:
        effect = if_proved(loan, "reduces", "interest_agreed") if loan["interest_agreed"] else "risk"
        in_term = loan["interest_agreed"] in ("none", "unclear") and effect == "reduces" and not most
        yield found(
            "sum_above_allowed", "rejects" if in_term else effect, head, loan, *_AGREED, claimed=asked, left=most
        )
