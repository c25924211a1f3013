"""One loan's values, settled from all that is said of it."""

from collections import defaultdict
from datetime import date

from extractors.mainland.loans.advances import Advance
from extractors.mainland.loans.figures import Length
from extractors.mainland.loans.patterns import any_of, rule
from extractors.mainland.loans.standing import DISPUTED, UNANSWERED, Debate
from extractors.mainland.loans.voices import Statement, Voice
from extractors.mainland.rates import Rate
from warehouse.schema.loans import LOANS

Said = dict[str, tuple[Statement, str]]
"""By factor, the statement that gives its value, and its standing."""
_Told = defaultdict[str, list[Statement]]

THE_REST = rule("rest_delivered_otherwise", r"现金|其余|余款|剩余|另|其中|分[两二三四\d几]次|先后|陆续", "现金 分两次")
NOT_DELIVERY = any_of("not_a_delivery", "还 息 取现 取出")
_COLUMNS = frozenset(LOANS.names)


def settle_loan(advance: Advance, plaintiff: Voice, statements: list[Statement], debate: Debate) -> Said:
    told: _Told = defaultdict(list)
    for statement in statements:
        told[statement.factor].append(statement)
    _advance(told, advance, plaintiff)
    _delivery(told, advance.face)
    _due(told, advance)
    _shares(told, advance.face)
    _overridden(told, advance)
    said = {
        factor: debate.settle(own, in_full=factor == "delivered_cny" and own[0].value == advance.face)
        for factor, own in told.items()
        if own and factor in _COLUMNS
    }
    agreed = said.get("interest_agreed")
    contradicted = ["rate_pct", "rate_multiple"] if agreed and agreed[0].value in ("none", "unclear") else []
    if any(each.by_plaintiff for each in told["unpaid"]) and said.get("repaid_in_full", ("", ""))[1] == UNANSWERED:
        contradicted.append("repaid_in_full")
    return said | {factor: (said[factor][0], DISPUTED) for factor in contradicted if factor in said}


def _advance(told: _Told, advance: Advance, plaintiff: Voice) -> None:
    """The sum and the day, and the first principal where a note rolls interest in."""
    face = Statement("face_cny", advance.face, plaintiff, advance.at, advance.at + 1)
    if advance.face:
        told["face_cny"] = [face]
    if advance.lent_on:
        told["lent_on"] = [Statement("lent_on", advance.lent_on, plaintiff, advance.day_at, advance.day_at + 1)]
    first = advance.renews
    owed = [each for each in told["interest_owed_cny"] if first and first.face + each.value == advance.face]
    rolled = [each for each in told["rolled_interest_cny"] if each.value < (advance.face or 0)]
    rolled += (each.giving("rolled_interest_cny", each.value) for each in owed)
    if not rolled and first and advance.with_interest:
        rolled = [face.giving("rolled_interest_cny", face.value - first.face)]
    told["rolled_interest_cny"] = rolled
    told["first_principal_cny"] = [each.giving("first_principal_cny", face.value - each.value) for each in rolled]
    if rolled and first and first.lent_on and first.face == face.value - rolled[0].value:
        told["first_lent_on"] = [Statement("first_lent_on", first.lent_on, plaintiff, first.day_at, first.day_at + 1)]
    if first:  # what was sent was the first loan
        told["transferred_cny"] = []
        told["delivered_cny"] = [each for each in told["delivered_cny"] if not each.by_plaintiff]


def _delivery(told: _Told, face: int | None) -> None:
    ways = [each for each in told["delivery"] if each.by_plaintiff and not _clause_has_payment(each)]
    told["delivery"] = ways[:1] if len({each.value for each in ways}) < 2 else [ways[0].giving("delivery", "mixed")]
    told["deducted_cny"] = [each for each in told["deducted_cny"] if not face or each.value < face / 2]
    sides = [_delivered(told, face, by_plaintiff=by_plaintiff) for by_plaintiff in (True, False)]
    told["delivered_cny"] = [each for each in sides if each]


def _clause_has_payment(statement: Statement) -> bool:
    return NOT_DELIVERY.search(statement.voice.marked.around(statement.start)) is not None


def _delivered(told: _Told, face: int | None, *, by_plaintiff: bool) -> Statement | None:
    """One side's sum. A transfer of less than the face counts only if nothing hints that the rest came otherwise."""
    stated, sent, deducted = (
        [each for each in told[factor] if each.by_plaintiff == by_plaintiff and each.value]
        for factor in ("delivered_cny", "transferred_cny", "deducted_cny")
    )
    if not face:
        return stated[0] if stated else None
    stated = [each for each in stated if face / 10 <= each.value <= face]
    handed = stated + sent
    if deducted:
        rest = face - deducted[0].value
        short = [each for each in stated if each.value < face and not by_plaintiff]
        source = next((each for each in handed if each.value == rest), short[0] if short else None)
        return source.giving("delivered_cny", source.value) if source else deducted[0].giving("delivered_cny", rest)
    if not handed:
        return None
    first = handed[0]
    marked = first.voice.marked
    following = [marked.sum(at) for at in range(first.end, min(first.end + 24, len(marked.text)))]
    wholes = (first.value, sum(each.value for each in handed), sum({each.value for each in handed}))
    if by_plaintiff and (face in wholes or (face - first.value in following and "现金" in marked.text)):
        return first.giving("delivered_cny", face)
    if stated:
        return first
    alone = len({each.value for each in sent}) == 1 and not THE_REST.search(marked.text)
    return first.giving("delivered_cny", first.value) if alone and face * 0.7 <= first.value < face else None


def _due(told: _Told, advance: Advance) -> None:
    """The last of the days that the plaintiff first tells in one breath: instalments end with it."""
    stated, reckoned = [], []
    for each in told["due_on"]:
        if each.by_plaintiff and _is_of_first_loan(each, advance):
            continue
        if not isinstance(each.value, Length):
            stated += [each] if each.value >= (advance.lent_on or date.min) else []
        elif advance.lent_on:
            reckoned.append(each.giving("due_on", each.value.after(advance.lent_on)))
    told["due_on"] = [each for each in stated + reckoned if not each.by_plaintiff]
    if own := [each for each in stated + reckoned if each.by_plaintiff]:
        sentence_of = own[0].voice.marked.sentence_start
        first_sentence = min(sentence_of(each.start) for each in own)
        together = [each for each in own if sentence_of(each.start) == first_sentence]
        due = max(together, key=lambda each: (each in stated, each.value))
        told["due_on"].insert(0, due)
        told["no_due_date"] = []
        later = max((each for each in stated if each.by_plaintiff), key=lambda each: each.value, default=due)
        if later.value > due.value:
            told["last_interrupted_on"] = [later.giving("last_interrupted_on", later.value)]


def _is_of_first_loan(statement: Statement, advance: Advance) -> bool:
    first = advance.renews
    if first is None or statement.start < first.starts:
        return False
    return first.at > advance.at or statement.start < advance.starts


def _shares(told: _Told, face: int | None) -> None:
    """Terms that are stated as a share of the loan, or as a sum a month."""
    penalties = []
    for each in told["penalty_cny"]:
        if not isinstance(each.value, Rate):
            penalties.append(each)
        elif face and each.value.once_pct:
            penalties.append(each.giving("penalty_cny", round(face * each.value.once_pct / 100)))
    told["penalty_cny"] = penalties
    if face and not told["rate_pct"]:
        yearly = told["yearly_interest_cny"]
        told["rate_pct"] = [
            each.giving("rate_pct", round(each.value * 100 / face, 4)) for each in yearly if each.value < face
        ]
    if told["rate_pct"] and not told["overdue_rate_pct"]:
        rate, rises = told["rate_pct"][0].value, told["overdue_rise_pct"]
        told["overdue_rate_pct"] = [
            each.giving("overdue_rate_pct", round(rate * (1 + each.value / 100), 4)) for each in rises
        ]


def _overridden(told: _Told, advance: Advance) -> None:
    """Drop what one of the plaintiff's statements overrides in another, and join the lists of people."""

    def drop_if_also(factor: str, dropped: object) -> None:
        if len(told[factor]) > 1 and any(each.by_plaintiff and each.value != dropped for each in told[factor]):
            told[factor] = [each for each in told[factor] if each.value != dropped or not each.by_plaintiff]

    drop_if_also("interest_agreed", "none")  # the note names none, but one was agreed orally
    drop_if_also("guarantee_form", "witness")
    drop_if_also("has_note", False)  # none was written at first
    told["has_note"] = [each for each in told["has_note"] if each.by_plaintiff or each.value]
    for factor in ("demanded", "guarantor_demanded", "fee_clause"):
        if affirmed := [each.turn for each in told[factor] if each.value and each.by_plaintiff]:
            told[factor] = [
                each for each in told[factor] if each.value or not each.by_plaintiff or each.turn > affirmed[0]
            ]
    if all(each.by_plaintiff for each in told["repaid_in_full"]):  # of some other debt, or there would be no suit
        told["repaid_in_full"] = []
    if not told["spouses"]:
        told["pleads_not_joint_debt"] = []
    told["guaranteed_on"] = [each for each in told["guaranteed_on"] if each.value != advance.lent_on]
    for role in ("borrowers", "guarantors"):
        if named := sorted({name for each in told[role] for name in each.value}):
            told[role] = [told[role][0].giving(role, named)]
        else:
            told[role] = []
