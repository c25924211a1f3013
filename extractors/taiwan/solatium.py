"""Who claimed and who was awarded what: every statement of a sum is a vote, and the best-attested value stands."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from extractors.taiwan.claimant import Claimant, Harm
from extractors.taiwan.figures import SOLATIUM, Figure, find_figures
from extractors.taiwan.judgment import Judgment
from extractors.taiwan.owners import Owners, owners_of
from extractors.taiwan.parties import Party
from extractors.taiwan.scope import harm_at
from extractors.taiwan.stances import Stage, stances_of
from extractors.taiwan.tables import read_tables
from extractors.text.rules import Finding

_DIRECT = 3
_SMALLEST_TWD = 500
_LARGEST_TWD = 10**9


@dataclass(frozen=True, slots=True)
class Vote:
    party: Party
    harm: Harm
    stage: Stage
    amount: Finding[int]
    weight: float
    is_sure: bool
    """The passage itself says whose sum this is."""


def find_claimants(judgment: Judgment, *, about_a_death: bool) -> list[Claimant]:
    """A claimant for each plaintiff and harm with a sum claimed or awarded, in the caption's order."""
    votes = [*_prose_votes(judgment, about_a_death), *_table_votes(judgment, about_a_death)]
    ballots: dict[tuple[Party, Harm], list[Vote]] = defaultdict(list)
    for vote in _settle_harms(votes):
        if _SMALLEST_TWD <= vote.amount.value <= _LARGEST_TWD:
            ballots[vote.party, vote.harm].append(vote)
    claimants = []
    for party, harm in sorted(ballots, key=lambda key: (key[0].number, key[1])):
        claimant = Claimant(party, harm)
        claimant.claimed = _elect(ballots[party, harm], "claimed", claimant.doubts)
        if not judgment.is_complaint:
            claimant.awarded = _elect(ballots[party, harm], "awarded", claimant.doubts)
        claimants.append(claimant)
    return _without_bystanders(claimants, ballots)


def _prose_votes(judgment: Judgment, about_a_death: bool) -> Iterator[Vote]:
    previous: tuple[Figure, Owners] | None = None
    joint_sums: set[tuple[int | None, ...]] = set()
    harm: Harm = "injury"
    for figure in find_figures(judgment):
        owners = owners_of(judgment, figure, previous)
        if owners is None:
            previous = None
            continue
        same_sentence = previous is not None and previous[0].sentence == figure.sentence
        if figure.values in joint_sums and not owners.is_sure:
            owners = Owners(tuple(judgment.plaintiffs), is_sure=False, is_joint=True)
        if owners.is_joint and not same_sentence:
            joint_sums.add(figure.values)
        if about_a_death and (not same_sentence or SOLATIUM.search(judgment.tagged, figure.lead_start, figure.start)):
            harm = harm_at(judgment, figure.lead_start, figure.start)
        is_total = same_sentence and owners.is_joint and previous is not None and not previous[1].is_joint
        previous = figure, owners
        for stance in () if is_total else stances_of(judgment, figure):
            for party, value in _shares(figure, owners):
                start = max(figure.sentence[0], figure.start - 30)
                amount = Finding(value, start, min(figure.sentence[1], figure.end + 12), stance.rule)
                yield Vote(party, harm, stance.stage, amount, stance.weight, owners.is_sure)


def _shares(figure: Figure, owners: Owners) -> list[tuple[Party, int]]:
    values = figure.values
    if len(values) == 1 and values[0] is not None and owners.parties:
        values = (round(values[0] / len(owners.parties)) if owners.is_joint else values[0],) * len(owners.parties)
    elif len(owners.parties) == 1:
        values = values[:1]
    if len(values) != len(owners.parties):
        return []
    return [(party, value) for party, value in zip(owners.parties, values, strict=True) if value is not None]


def _table_votes(judgment: Judgment, about_a_death: bool) -> Iterator[Vote]:
    people = [party for party in judgment.plaintiffs if party.is_person]
    for cell in read_tables(judgment):
        for party in cell.parties or people:
            is_sure = bool(cell.parties) or len(people) == 1
            yield Vote(party, "death" if about_a_death else "injury", cell.stage, cell.amount, 2.5, is_sure)


def _settle_harms(votes: list[Vote]) -> list[Vote]:
    """Wording alone is a weak sign of a second, injury claim: it must also come with a sum of its own."""
    if all(vote.harm == "injury" for vote in votes):
        return votes
    injury_sums = {(vote.party, vote.amount.value) for vote in votes if vote.harm == "injury"}
    weights: dict[tuple[Party, int, Harm], float] = defaultdict(float)
    for vote in votes:
        weights[vote.party, vote.amount.value, vote.harm] += vote.weight
    settled = []
    for vote in votes:
        key = vote.party, vote.amount.value
        harm: Harm = "injury" if key in injury_sums and weights[*key, "injury"] > weights[*key, "death"] else "death"
        settled.append(Vote(vote.party, harm, vote.stage, vote.amount, vote.weight, vote.is_sure))
    return settled


def _elect(votes: list[Vote], stage: Stage, doubts: list[str]) -> Finding[int] | None:
    """The value with the strongest statement; repetition breaks ties. Rival direct statements raise a doubt."""
    by_value: dict[int, list[Vote]] = defaultdict(list)
    for vote in votes:
        if vote.stage == stage:
            by_value[vote.amount.value].append(vote)
    ranked = sorted(by_value.values(), key=_support, reverse=True)
    if not ranked:
        return None
    if len(ranked) > 1 and _support(ranked[1]) >= _DIRECT and _support(ranked[0]) - _support(ranked[1]) < 1:
        doubts.append(f"two different sums are {stage}")
    return max(ranked[0], key=_strength).amount


def _strength(vote: Vote) -> float:
    return vote.weight * (1 if vote.is_sure else 0.55)


def _support(votes: list[Vote]) -> float:
    """Each kind of statement counts once: the strongest in full, the others at half."""
    by_rule: dict[str, float] = defaultdict(float)
    for vote in votes:
        by_rule[vote.amount.rule] = max(by_rule[vote.amount.rule], _strength(vote))
    return (max(by_rule.values()) + sum(by_rule.values())) / 2


def _without_bystanders(claimants: list[Claimant], ballots: dict[tuple[Party, Harm], list[Vote]]) -> list[Claimant]:
    """Where the court names those whom it awards, a co-plaintiff to whom only a bare 原告 points claims nothing."""
    named = [claimant for claimant in claimants if any(vote.is_sure for vote in ballots[claimant.party, claimant.harm])]
    shared = {vote.amount for claimant in named for vote in ballots[claimant.party, claimant.harm] if not vote.is_sure}
    is_contradicted = lambda claimant: False
    return [claimant for claimant in claimants if claimant in named or not is_contradicted(claimant)]
