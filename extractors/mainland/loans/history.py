"""A case's events with their standing, and the totals and days that sum them up on its loans."""

from collections.abc import Iterator
from datetime import date

from extractors.mainland.loans.advances import SEVERAL, Advance
from extractors.mainland.loans.events import Event
from extractors.mainland.loans.loan import Said
from extractors.mainland.loans.patterns import rule
from extractors.mainland.loans.standing import ADMITTED, DISPUTED, UNANSWERED, Debate
from extractors.text.numerals import parse_int

NTH_LOAN = rule("nth_loan", r"第(?P<nth>[一二三四五六七八九1-9])笔(?![还付])", "第二笔借款", "第二笔还款")
_TOTALS = {"principal": "principal_repaid_cny", "interest": "interest_paid_cny", None: "other_repaid_cny"}
_FIRST_DAYS = {"demand": "first_demand_on", "guarantor_demand": "guarantor_demanded_on"}
_LAST_DAY = "last_interrupted_on"


def weigh_repayments(
    conceded: list[Event], pleaded: list[Event], debate: Debate, *, unpaid: bool
) -> Iterator[tuple[Event, str]]:
    """A payment that both sides tell of is one payment. `unpaid` if the plaintiff says that there was none."""
    left = list(conceded)
    for payment in pleaded:
        reply = debate.reply_to(payment.statement)
        same = next((each for each in left if _is_same(each, payment)), None)
        if same is None:
            # What the plaintiff concedes in answer is a part of what was pleaded, not a further payment.
            part = sum(each.paid or 0 for each in left if each.statement.turn > payment.statement.turn)
            if len(pleaded) == 1 and 0 < part < (payment.paid or 0):
                yield payment._replace(paid=(payment.paid or 0) - part), DISPUTED
            else:
                if reply == ADMITTED and debate.calls_it_interest(payment.statement):
                    payment = payment._replace(purpose=None if payment.purpose == "principal" else "interest")
                yield payment, DISPUTED if unpaid and reply != ADMITTED else reply
            continue
        left.remove(same)
        day = payment.day or same.day
        if same.statement.turn < payment.statement.turn:
            yield same._replace(day=day), ADMITTED
        else:
            purposes = {same.purpose, payment.purpose} - {None}
            for_another_debt = reply == DISPUTED and not same.purpose
            merged = payment._replace(day=day, purpose=purposes.pop() if len(purposes) == 1 else None)
            yield merged, DISPUTED if for_another_debt else ADMITTED
    yield from ((payment, ADMITTED) for payment in left)


def _is_same(one: Event, other: Event) -> bool:
    return one.paid == other.paid and (not one.day or other.day in (None, one.day))


def loan_repaid(payment: Event, advances: list[Advance]) -> int | None:
    """The number of the loan that a payment names, or within whose story it is told, or whose whole sum it is."""
    statement = payment.statement
    told = statement.voice.marked.sentence_to(statement.end)
    if nth := [*NTH_LOAN.finditer(told)]:
        number = parse_int(nth[-1]["nth"]) or 0
        return number if 0 < number <= len(advances) else None
    if statement.by_plaintiff and not SEVERAL.search(told):
        begun = [each for each in advances if each.at < statement.start]
        told_alone = begun and sum(each.starts == begun[-1].starts for each in advances) == 1
        if told_alone and (len(begun) < len(advances) or "该笔" in told or "此笔" in told):
            return len(begun)
    whole = [
        number
        for number, each in enumerate(advances, 1)
        if each.face == payment.paid and (each.lent_on or date.min) <= (payment.day or date.max)
    ]
    return whole[0] if len(whole) == 1 and payment.purpose != "interest" else None


def weigh_interruptions(events: list[Event], debate: Debate, since: date) -> Iterator[tuple[Event, str]]:
    """The dated ones after the loan, each once."""
    answers: dict[str, dict[bool, int]] = {}
    for event in events:
        if not event.statement.by_plaintiff:
            answers.setdefault(event.kind, {})[bool(event.statement.value)] = event.statement.turn
    seen = set()
    for event in sorted(events, key=lambda each: each.statement.by_plaintiff):
        if not event.day or event.day <= since or (event.kind, event.day) in seen:
            continue
        seen.add((event.kind, event.day))
        answer = answers.get(event.kind, {})
        if not event.statement.by_plaintiff or answer.get(True, -1) > event.statement.turn:
            yield event, ADMITTED
        else:
            reply = debate.reply_to(event.statement) if debate.is_in_debate(event.statement) else UNANSWERED
            yield event, DISPUTED if False in answer and reply != ADMITTED else reply


def add_event(event: Event, standing: str, loans: list[Said]) -> None:
    """To its loans' totals and days. A total is admitted only if each payment is; else it quotes one that is not."""
    if event.paid:
        total = _TOTALS[event.purpose]
        own = loans[(event.loan_no or 1) - 1]
        earlier, was = own.get(total, (event.statement.giving(total, 0), ADMITTED))
        shown, shown_standing = (event.statement, standing) if was == ADMITTED else (earlier, was)
        own[total] = shown.giving(total, earlier.value + event.paid), shown_standing
    concerned = loans[event.loan_no - 1 : event.loan_no] if event.loan_no else loans
    for loan in concerned if event.day else ():
        if (first := _FIRST_DAYS.get(event.kind)) and (first not in loan or event.day < loan[first][0].value):
            loan[first] = event.statement.giving(first, event.day), standing
        if event.kind != "guarantor_demand" and (_LAST_DAY not in loan or event.day > loan[_LAST_DAY][0].value):
            loan[_LAST_DAY] = event.statement.giving(_LAST_DAY, event.day), standing
