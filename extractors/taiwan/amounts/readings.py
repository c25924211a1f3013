"""Every statement of a sum of solatium, in prose or in a table, as a reading of one plaintiff's claim or award."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from extractors.taiwan.amounts.attribution import FOR_EACH_DEATH, Attribution, attribute
from extractors.taiwan.amounts.claim_or_award import Stage, Wording, wordings_of
from extractors.taiwan.amounts.solatium import LIST_ITEM, find_figures
from extractors.taiwan.amounts.sums import Figure
from extractors.taiwan.amounts.tables import read_tables
from extractors.taiwan.amounts.weights import DIRECT, DIVIDED_EQUALLY, IN_A_TABLE, TRUST, Basis, Weight
from extractors.taiwan.document.claimant import Harm
from extractors.taiwan.document.harm import (
    INHERITED,
    denies_causing_death,
    harm_at,
    injured_plaintiffs,
    is_the_victims_own,
)
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.taiwan.document.relations import find_relations
from extractors.text.rules import Finding

_REST_OF_CLAUSE = re.compile(r"[^，。；：、＋+＝=（）\d]{1,14}(?=[，。；：、])")
_LONGEST_LEAD = 60
_PLAUSIBLE_TWD = range(500, 10**9)
_SMALL_FOR_A_DEATH_TWD = 200_000


@dataclass(frozen=True, slots=True)
class Reading:
    party: Party
    harm: Harm | None
    """None where the passage does not say."""
    stage: Stage
    amount: Finding[int]
    wording: Weight
    basis: Basis
    is_divided: bool = False
    """An equal part of a joint claim."""

    @property
    def weight(self) -> float:
        return self.wording.value * (DIVIDED_EQUALLY if self.is_divided else 1)

    @property
    def score(self) -> float:
        return self.weight * TRUST[self.basis]

    @property
    def is_direct(self) -> bool:
        return self.weight >= DIRECT.value

    def weights(self) -> dict[str, float]:
        """The terms whose product is the score, by name."""
        divided = {"divided equally": DIVIDED_EQUALLY} if self.is_divided else {}
        return {self.wording.name: self.wording.value, f"plaintiff: {self.basis}": TRUST[self.basis]} | divided


def find_readings(judgment: Judgment, *, about_a_death: bool) -> list[Reading]:
    """Each with its harm. Implausible sums and totals of several shares are left out."""
    readings = [*_in_prose(judgment, about_a_death=about_a_death), *_in_tables(judgment)]
    readings = [reading for reading in readings if reading.amount.value in _PLAUSIBLE_TWD and reading.party.is_person]
    readings = _without_totals(readings)
    return _assign_harms(judgment, readings) if about_a_death else [replace(one, harm="injury") for one in readings]


def _without_totals(readings: list[Reading]) -> list[Reading]:
    """A sum that names nobody and equals everyone's shares together is their total."""
    shares: dict[Stage, dict[Party, int]] = {"claimed": {}, "awarded": {}}
    for reading in sorted(readings, key=lambda reading: -reading.score):
        if reading.basis in ("named", "each"):
            shares[reading.stage].setdefault(reading.party, reading.amount.value)
    totals = {stage: sum(by_party.values()) for stage, by_party in shares.items() if len(by_party) > 1}

    def is_total(reading: Reading) -> bool:
        return reading.party in shares[reading.stage] and reading.amount.value == totals.get(reading.stage)

    return [reading for reading in readings if reading.basis == "named" or not is_total(reading)]


def _in_prose(judgment: Judgment, *, about_a_death: bool) -> Iterator[Reading]:
    harm: Harm | None = None
    sentence = None
    wordings: list[Wording] = []
    last_end = 0
    for figure, attribution in attribute(judgment, find_figures(judgment)):
        span = _clause_around(judgment.modern, figure)
        if about_a_death:
            stated = harm_at(judgment, figure.lead_start, span[1])
            harm = stated or (harm if figure.sentence == sentence else None)
            sentence = figure.sentence
        lead = figure.lead_start, figure.start
        is_next_item = figure.lead_start == last_end + 1 and LIST_ITEM.match(judgment.modern, *lead)
        wordings = wordings_of(judgment, figure) or (wordings if is_next_item else [])
        last_end = figure.end
        for wording in wordings:
            is_divided = wording.stage == "claimed" and attribution.is_joint and len(attribution.parties) > 1
            for party, value in _shares(judgment, figure, attribution):
                amount = Finding(value, *span, wording.rule)
                yield Reading(party, harm, wording.stage, amount, wording.weight, attribution.basis, is_divided)


def _clause_around(text: str, figure: Figure) -> tuple[int, int]:
    start = max(figure.lead_start, figure.start - _LONGEST_LEAD)
    start = max(start, *(text.rfind(mark, start, figure.start) + 1 for mark in "，；＋+（"))
    rest = _REST_OF_CLAUSE.match(text, figure.end)
    return start + text.startswith("、", start), rest.end() if rest else figure.end


def _shares(judgment: Judgment, figure: Figure, attribution: Attribution) -> list[tuple[Party, int]]:
    values, people = figure.values, len(attribution.parties)
    if len(values) == 1 and values[0] is not None:
        values = (round(values[0] / people) if attribution.is_joint else values[0],) * people
    elif people == 1:  # one sum for each of the dead, else a list that goes on to other things
        for_each = FOR_EACH_DEATH.search(judgment.modern, figure.lead_start, figure.start)
        values = (
            (sum(value or 0 for value in values),) if for_each or len(values) == len(judgment.victims) else values[:1]
        )
    elif len(values) < people:
        values = _by_kind_of_relative(judgment, values, attribution.parties)
    if len(values) != people:
        return []
    return [(party, value) for party, value in zip(attribution.parties, values, strict=True) if value is not None]


def _by_kind_of_relative(
    judgment: Judgment, values: tuple[int | None, ...], people: tuple[Party, ...]
) -> tuple[int | None, ...]:
    """`甲、乙、丙分別請求300萬元、200萬元` is a sum for the spouse and one for each child, if that is what they are."""
    relations = find_relations(judgment, judgment.human_plaintiffs)
    if not relations.keys() >= set(people):
        return ()
    sizes = [len(list(run)) for _, run in groupby(relations[party].value for party in people)]
    if len(sizes) != len(values):
        return ()
    return tuple(value for value, size in zip(values, sizes, strict=True) for _ in range(size))


def _in_tables(judgment: Judgment) -> Iterator[Reading]:
    people = judgment.human_plaintiffs
    for cell in read_tables(judgment):
        basis: Basis = "named" if cell.parties or len(people) == 1 else "everyone"
        for party in cell.parties or people:
            yield Reading(party, None, cell.stage, cell.amount, IN_A_TABLE, basis)


def _assign_harms(judgment: Judgment, readings: list[Reading]) -> list[Reading]:
    """In a suit over a death, a sum is for one harm, and for an injury only on good evidence."""
    injured = injured_plaintiffs(judgment)
    relations = find_relations(judgment, judgment.plaintiffs) if injured else {}
    bereaved = {party for party, relation in relations.items() if relation.value != "other"}
    may_be_anothers = bool(injured) or ("承" in judgment.text and INHERITED.search(judgment.modern) is not None)
    awarded = {reading.party for reading in readings if reading.stage == "awarded"}
    is_uncaused = bool(awarded) and denies_causing_death(judgment, by_the_accident=len(awarded) > 1)
    stated: dict[tuple[Party, int | None], list[Harm]] = defaultdict(list)
    for reading in readings:
        if reading.harm:
            stated[reading.party, reading.amount.value].append(reading.harm)
            stated[reading.party, None].append(reading.harm)
    claim_more = {
        reading.party
        for reading in readings
        if reading.harm == "death" and reading.stage == "claimed" and reading.amount.value > 2 * _SMALL_FOR_A_DEATH_TWD
    }
    assigned = []
    for reading in readings:
        of_sum, of_party = stated[reading.party, reading.amount.value], stated[reading.party, None]
        if is_the_victims_own(judgment, reading.amount):
            is_injury = True
        elif is_uncaused:  # whatever the court awards after that finding is for the injury
            is_injury = reading.stage == "awarded" or "death" not in of_sum
        elif reading.party not in injured:
            is_small_beside = reading.amount.value <= _SMALL_FOR_A_DEATH_TWD and "death" not in of_sum
            is_injury = (may_be_anothers and set(of_party) == {"injury"}) or (
                is_small_beside and reading.stage == "claimed" and reading.is_direct and reading.party in claim_more
            )
        elif reading.party not in bereaved:
            is_injury = True
        elif of_sum:
            is_injury = of_sum.count("injury") > of_sum.count("death")
        else:
            is_injury = reading.amount.value <= _SMALL_FOR_A_DEATH_TWD or set(of_party) == {"injury"}
        assigned.append(replace(reading, harm="injury" if is_injury else "death"))
    return assigned
