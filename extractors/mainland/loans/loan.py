"""One loan's values, settled from all that is said of it."""

from collections import defaultdict
from datetime import date

from extractors.mainland.loans.advances import Advance
from extractors.mainland.loans.figures import Length
from extractors.mainland.loans.rates import Rate
from extractors.mainland.loans.standing import DISPUTED, Debate
from extractors.mainland.loans.voices import PLAINTIFF, Statement, Voice
from warehouse.schema.loans import LOANS

Said = dict[str, tuple[Statement, str]]
"""By factor, the statement that gives its value, and its standing."""
_Told = defaultdict[str, list[Statement]]

_COLUMNS = frozenset(LOANS.names)


def complete(advance: Advance, plaintiff: Voice, statements: list[Statement], debate: Debate) -> Said:
    told: _Told = defaultdict(list)
    for statement in statements:
        told[statement.factor].append(statement)
    if advance.face:
        told["face_cny"] = [Statement("face_cny", advance.face, plaintiff, advance.at, advance.at + 1)]
    if advance.lent_on:
        span = min(advance.day_at, advance.at), max(advance.day_at, advance.at) + 1
        told["lent_on"] = [Statement("lent_on", advance.lent_on, plaintiff, *span)]
    _delivery(told, advance.face)
    _due(told, advance.lent_on)
    _shares(told, advance.face)
    _people(told)
    _prune(told, advance)
    said = {
        factor: debate.settle(own, in_full=factor == "delivered_cny" and own[0].value == advance.face)
        for factor, own in told.items()
        if own and factor in _COLUMNS
    }
    for factor in ("rate_pct", "rate_multiple"):
        if factor in said and said["interest_agreed"][1] == DISPUTED and said["interest_agreed"][0].value == "none":
            said[factor] = said[factor][0], DISPUTED
    if (
        "repaid_in_full" in said
        and said["repaid_in_full"][1] == "unanswered"
        and any(map(_by_plaintiff, told["unpaid"]))
    ):
        said["repaid_in_full"] = said["repaid_in_full"][0], DISPUTED
    return said


def _by_plaintiff(statement: Statement) -> bool:
    return statement.voice.side == PLAINTIFF


def _delivery(told: _Told, face: int | None) -> None:
    """The sum delivered and the sum deducted each follow from the other. A transfer counts only if it is the whole."""
    delivered = [each for each in told["delivered_cny"] if not face or face / 10 <= each.value <= face]
    deducted = [each for each in told["deducted_cny"] if not face or each.value < face / 2]
    kept_back = {0, *(each.value for each in deducted)}
    transfers = told["transferred_cny"]
    whole = [each for each in transfers if face and face - each.value in kept_back]
    delivered += (each._replace(factor="delivered_cny") for each in whole)
    for each in deducted:
        if face and each.value and not any(own.voice is each.voice and own.value < face for own in delivered):
            delivered.append(each._replace(factor="delivered_cny", value=face - each.value))
    for side in {each.voice.side for each in delivered}:
        own = [each for each in delivered if each.voice.side == side]
        if (
            face
            and side == PLAINTIFF
            and len(own + transfers) > 1
            and face in (sum({each.value for each in own + transfers}), sum(each.value for each in own + transfers))
        ):
            delivered = [each for each in delivered if each not in own] + [own[0]._replace(value=face)]
    told["delivered_cny"] = sorted(delivered, key=lambda each: (each.value == face, not _by_plaintiff(each)))
    if any(each.value != face for each in delivered):  # the whole sum is then only what the complaint first said
        short = {each.voice.side for each in delivered if each.value != face}
        told["delivered_cny"] = sorted(
            (each for each in delivered if each.value != face or each.voice.side not in short),
            key=lambda each: not _by_plaintiff(each),
        )
    told["deducted_cny"] = deducted
    ways = [each for each in told["delivery"] if _by_plaintiff(each) and not _of_repayment(each)]
    told["delivery"] = ways[:1] if len({each.value for each in ways}) < 2 else [ways[0]._replace(value="mixed")]


def _of_repayment(statement: Statement) -> bool:
    start, end = statement.voice.marked.clause(statement.start)
    return any(word in statement.voice.marked.text[start:end] for word in ("还", "息", "取现", "取出"))


def _due(told: _Told, lent_on: date | None) -> None:
    """The last of the days that the plaintiff tells in one breath: instalments end with it."""
    days = []
    for each in told["due_on"]:
        day = (lent_on and each.value.after(lent_on)) if isinstance(each.value, Length) else each.value
        if day and day >= (lent_on or date.min):
            days.append(each._replace(value=day))
    if own := list(filter(_by_plaintiff, days)):
        marked = own[0].voice.marked
        together = [each for each in own if marked.sentence_start(each.start) == marked.sentence_start(own[0].start)]
        days = [max(together, key=lambda each: each.value), *(each for each in days if not _by_plaintiff(each))]
        told["no_due_date"] = []
    told["due_on"] = days


def _shares(told: _Told, face: int | None) -> None:
    """Terms that are stated as a share of the loan, or as a sum a month."""
    told["penalty_cny"] = [
        each._replace(value=round((face or 0) * (each.value.once_pct or 0) / 100))
        if isinstance(each.value, Rate)
        else each
        for each in told["penalty_cny"]
        if face or not isinstance(each.value, Rate)
    ]
    if face and not told["rate_pct"]:
        told["rate_pct"] = [
            each._replace(factor="rate_pct", value=round(each.value * 100 / face, 4))
            for each in told["yearly_interest_cny"]
        ]
    told["rolled_interest_cny"] = [each for each in told["rolled_interest_cny"] if face and each.value < face]
    told["first_principal_cny"] = [
        each._replace(value=(face or 0) - each.value) for each in told["rolled_interest_cny"]
    ]


def _people(told: _Told) -> None:
    for role in ("borrowers", "guarantors"):
        if told[role]:
            told[role] = [told[role][0]._replace(value=sorted({name for each in told[role] for name in each.value}))]


def _prune(told: _Told, advance: Advance) -> None:
    """Drop what one statement overrides in another, and what speaks of somebody who is not there."""
    if not told["spouses"]:
        told["pleads_not_joint_debt"] = []
    if any(each.value in ("oral", "written") and _by_plaintiff(each) for each in told["interest_agreed"]):
        told["interest_agreed"] = [
            each for each in told["interest_agreed"] if each.value != "none" or not _by_plaintiff(each)
        ]
    for factor in ("has_note", "demanded", "guarantor_demanded", "fee_clause"):
        if any(each.value and _by_plaintiff(each) for each in told[factor]):
            first = min(each.turn for each in told[factor] if each.value and _by_plaintiff(each))
            told[factor] = [
                each
                for each in told[factor]
                if each.value or not _by_plaintiff(each) or (each.turn > first and factor != "has_note")
            ]
    told["has_note"] = [each for each in told["has_note"] if _by_plaintiff(each) or each.value]
    if any(each.value != "witness" for each in told["guarantee_form"] if _by_plaintiff(each)):
        told["guarantee_form"] = [
            each for each in told["guarantee_form"] if each.value != "witness" or not _by_plaintiff(each)
        ]
    told["guaranteed_on"] = [each for each in told["guaranteed_on"] if each.value != advance.lent_on]
