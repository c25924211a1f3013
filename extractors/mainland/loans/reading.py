"""Runs each reader over both sides' words, and settles the loans and their events from what they find."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import date

from extractors.mainland.loans.advances import Advance, find_advances
from extractors.mainland.loans.events import Event, read_demands, read_promises
from extractors.mainland.loans.history import add_event, loan_repaid, weigh_interruptions, weigh_repayments
from extractors.mainland.loans.interest import read_interest
from extractors.mainland.loans.liable import read_borrowers, read_guarantee, read_marriage
from extractors.mainland.loans.loan import Said, settle_loan
from extractors.mainland.loans.patterns import any_of
from extractors.mainland.loans.repayments import read_arrears, read_balance, read_repayments
from extractors.mainland.loans.standing import Debate
from extractors.mainland.loans.terms import read_terms
from extractors.mainland.loans.voices import Statement, read_voices
from extractors.mainland.loans.wordings import read_wordings
from warehouse.schema.table import Row

OF_ALL_LOANS = any_of("of_all_loans", "均 上述 以上 两笔 三笔 两份 两张")
_MOST_STATEMENTS = 600


def read_loans(
    claims: Sequence[Row], utterances: Sequence[Row], claimed: int | None
) -> tuple[list[Said], list[tuple[Event, str]]]:
    """The loans, and the events with their standing. `claimed` is the principal that the claims ask."""
    plaintiff, defendant = read_voices(utterances, claims)
    voices = [voice for voice in (plaintiff, defendant) if voice.marked.text]
    of_the_case = [each for voice in voices for each in read_wordings(voice)]
    debate = Debate(utterances, of_the_case, defendant.turns[0] if defendant.turns else len(utterances))
    if any(each.factor == "spouses" for each in of_the_case):
        of_the_case += (each for voice in voices for each in read_marriage(voice))
    readers = (read_terms, read_interest, read_arrears, read_guarantee)
    of_a_loan = [each for voice in voices for read in readers for each in read(voice)]
    of_a_loan += read_borrowers(plaintiff)
    guarantors = {name for each in of_a_loan if each.factor == "guarantors" for name in each.value}
    demands = [each for voice in voices for each in read_demands(voice, guarantors)]
    of_the_case += (each.statement for each in demands)

    # A sum that is both claimed and "repaid", on no day, is what is left of a prayer.
    conceded = read_repayments(plaintiff)
    if conceded and conceded[0].paid == claimed and not conceded[0].day and conceded[0].statement.start < 24:
        conceded = []
    advances = find_advances(plaintiff, claimed, sum(each.paid or 0 for each in conceded if each.purpose != "interest"))
    loans = [
        settle_loan(advance, plaintiff, [*of_the_case[:_MOST_STATEMENTS], *own], debate)
        for advance, own in zip(advances, _share_out(of_a_loan[:_MOST_STATEMENTS], advances), strict=True)
    ]
    unpaid = any(each.factor == "unpaid" and each.by_plaintiff for each in of_a_loan)
    since = min((each.lent_on for each in advances if each.lent_on), default=date.min)
    promises = [each for voice in voices for each in read_promises(voice)]
    pleaded = read_repayments(defendant)
    if claimed and not conceded and not pleaded and len(advances) == 1:
        conceded = read_balance(plaintiff, claimed, debate.first_defence)
    events = list(weigh_repayments(conceded, pleaded, debate, unpaid=unpaid))
    if len(advances) > 1:
        events = [(each._replace(loan_no=loan_repaid(each, advances)), standing) for each, standing in events]
    events += weigh_interruptions(demands + promises, debate, since)
    for event, standing in events:
        add_event(event, standing, loans)
    return loans, events


def _share_out(statements: list[Statement], advances: list[Advance]) -> list[list[Statement]]:
    """Each loan's statements: those within its story, and those that are made of all or by a defendant."""
    if len(advances) == 1:
        return [statements]
    shares: list[list[Statement]] = [[] for _ in advances]
    starts = [each.starts for each in advances]
    for statement in statements:
        marked, of_one = statement.voice.marked, statement.factor.endswith("_cny")
        if not statement.by_plaintiff:
            owners = [] if of_one or statement.factor == "due_on" else shares
        else:
            start = starts[max(0, bisect_right(starts, statement.start) - 1)]
            told = marked.sentence_to(statement.end)
            of_all = OF_ALL_LOANS.search(told) or ("分别" in told and statement.start > advances[-1].at)
            owners = [share for share, each in zip(shares, advances, strict=True) if of_all or each.starts == start]
            if (len(owners) > 1 and of_one) or ("分别" in told and statement.factor == "due_on"):
                owners = []
        for share in owners:
            share.append(statement)
    return shares
