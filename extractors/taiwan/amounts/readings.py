"""Every statement of a sum of solatium, in prose or in a table, as a vote for one plaintiff's claim or award."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from extractors.taiwan.amounts.attribution import Basis, Owners, people_of, with_owners
from extractors.taiwan.amounts.claim_or_award import Stage, Stance, stances_of
from extractors.taiwan.amounts.figures import LIST_ITEM, find_figures
from extractors.taiwan.amounts.sums import Figure
from extractors.taiwan.amounts.tables import read_tables
from extractors.taiwan.document.claimant import Harm
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.taiwan.document.relations import find_relations
from extractors.taiwan.document.scope import INHERITED, denies_causing_death, harm_at, injured_plaintiffs
from extractors.text.rules import Finding

_TRUST: dict[Basis, float] = {"named": 1.0, "each": 0.8, "inferred": 0.55, "everyone": 0.55}
_REST_OF_CLAUSE = re.compile(r"[^，。；：、＋+＝=（）\d]{1,14}(?=[，。；：、])")
_LONGEST_LEAD = 60
_DIVIDED = 0.6
_TABLE_WEIGHT = 2.5
_PLAUSIBLE_TWD = range(500, 10**9)
_SMALL_FOR_A_DEATH_TWD = 200_000


@dataclass(frozen=True, slots=True)
class Vote:
    party: Party
    harm: Harm | None
    """None where the passage does not say."""
    stage: Stage
    amount: Finding[int]
    weight: float
    basis: Basis

    @property
    def strength(self) -> float:
        return self.weight * _TRUST[self.basis]


def find_votes(judgment: Judgment, *, about_a_death: bool) -> list[Vote]:
    """Each with its harm settled."""
    votes = [*_in_prose(judgment, about_a_death=about_a_death), *_in_tables(judgment)]
    votes = [vote for vote in votes if vote.amount.value in _PLAUSIBLE_TWD and vote.party.is_person]
    votes = _without_totals(votes)
    return _settle_harms(judgment, votes) if about_a_death else [replace(vote, harm="injury") for vote in votes]


def _without_totals(votes: list[Vote]) -> list[Vote]:
    """A sum that names nobody and equals everyone's shares together is their total."""
    shares: dict[Stage, dict[Party, int]] = {"claimed": {}, "awarded": {}}
    for vote in sorted(votes, key=lambda vote: -vote.strength):
        if vote.basis in ("named", "each"):
            shares[vote.stage].setdefault(vote.party, vote.amount.value)
    totals = {stage: sum(by_party.values()) for stage, by_party in shares.items() if len(by_party) > 1}
    return [
        vote
        for vote in votes
        if vote.basis == "named" or vote.party not in shares[vote.stage] or vote.amount.value != totals.get(vote.stage)
    ]


def _in_prose(judgment: Judgment, *, about_a_death: bool) -> Iterator[Vote]:
    harm: Harm | None = None
    sentence = None
    stances: list[Stance] = []
    last_end = 0
    for figure, owners in with_owners(judgment, find_figures(judgment)):
        span = _clause_around(judgment.tagged, figure)
        if about_a_death:
            stated = harm_at(judgment, figure.lead_start, span[1])
            harm = stated or (harm if figure.sentence == sentence else None)
            sentence = figure.sentence
        is_next_item = figure.lead_start == last_end + 1 and LIST_ITEM.match(
            judgment.tagged, figure.lead_start, figure.start
        )
        stances = stances_of(judgment, figure) or (stances if is_next_item else [])
        last_end = figure.end
        # Equal division is a last resort, behind any share that is stated.
        discount = _DIVIDED if owners.is_joint and len(owners.parties) > 1 else 1
        for stance in stances:
            for party, value in _shares(figure, owners, len(judgment.victims)):
                weight = stance.weight * (discount if stance.stage == "claimed" else 1)
                yield Vote(party, harm, stance.stage, Finding(value, *span, stance.rule), weight, owners.basis)


def _clause_around(text: str, figure: Figure) -> tuple[int, int]:
    start = max(figure.lead_start, figure.start - _LONGEST_LEAD)
    start = max(start, *(text.rfind(mark, start, figure.start) + 1 for mark in "，；＋+（"))
    rest = _REST_OF_CLAUSE.match(text, figure.end)
    return start + text.startswith("、", start), rest.end() if rest else figure.end


def _shares(figure: Figure, owners: Owners, victims: int) -> list[tuple[Party, int]]:
    values, people = figure.values, len(owners.parties)
    if len(values) == 1 and values[0] is not None:
        values = (round(values[0] / people) if owners.is_joint else values[0],) * people
    elif people == 1:  # one sum for each of the dead, else a list that goes on to other things
        values = (sum(value or 0 for value in values),) if len(values) == victims else values[:1]
    if len(values) != people:
        return []
    return [(party, value) for party, value in zip(owners.parties, values, strict=True) if value is not None]


def _in_tables(judgment: Judgment) -> Iterator[Vote]:
    people = people_of(judgment)
    for cell in read_tables(judgment):
        basis: Basis = "named" if cell.parties or len(people) == 1 else "everyone"
        for party in cell.parties or people:
            yield Vote(party, None, cell.stage, cell.amount, _TABLE_WEIGHT, basis)


def _settle_harms(judgment: Judgment, votes: list[Vote]) -> list[Vote]:
    """In a suit over a death, a sum is for one harm, and for an injury only on good evidence."""
    injured = injured_plaintiffs(judgment)
    relations = find_relations(judgment, judgment.plaintiffs) if injured else {}
    bereaved = {party for party, relation in relations.items() if relation.value != "other"}
    may_be_anothers = bool(injured) or ("承" in judgment.text and INHERITED.search(judgment.tagged) is not None)
    is_uncaused = any(vote.stage == "awarded" for vote in votes) and denies_causing_death(judgment)
    stated: dict[tuple[Party, int | None], list[Harm]] = defaultdict(list)
    for vote in votes:
        if vote.harm:
            stated[vote.party, vote.amount.value].append(vote.harm)
            stated[vote.party, None].append(vote.harm)
    settled = []
    for vote in votes:
        of_sum, of_party = stated[vote.party, vote.amount.value], stated[vote.party, None]
        if is_uncaused:  # whatever the court awards after that finding is for the injury
            is_injury = vote.stage == "awarded" or "death" not in of_sum
        elif vote.party not in injured:
            is_injury = may_be_anothers and set(of_party) == {"injury"}
        elif vote.party not in bereaved:
            is_injury = True
        elif of_sum:
            is_injury = of_sum.count("injury") > of_sum.count("death")
        else:
            is_injury = vote.amount.value <= _SMALL_FOR_A_DEATH_TWD or set(of_party) == {"injury"}
        settled.append(replace(vote, harm="injury" if is_injury else "death"))
    return settled
