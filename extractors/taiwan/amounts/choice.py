"""Who claimed and who was awarded what: of the sums that are read, the best supported wins."""

import re
from collections import defaultdict
from collections.abc import Iterable

from extractors.taiwan.amounts.attribution import EACH
from extractors.taiwan.amounts.claim_or_award import ITEM, REFUSED, TOO_HIGH, Stage
from extractors.taiwan.amounts.grants import CUT_DOWN, ONLY_IMPLIED, grant_as_claimed, grant_beside_the_others
from extractors.taiwan.amounts.readings import Reading, find_readings
from extractors.taiwan.amounts.weights import CLOSE_RIVAL, CORROBORATION, IMPLIED, RESTATED
from extractors.taiwan.document.claimant import Claimant, Harm
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import PLAINTIFF, Party
from extractors.text.rules import Finding

RIVAL_SUMS = {"claimed": "two different sums are claimed", "awarded": "two different sums are awarded"}
AWARD_DOUBTS = (ONLY_IMPLIED, RIVAL_SUMS["awarded"])
_OWN_PART = re.compile(f"{PLAINTIFF}之?部分")


def find_claimants(judgment: Judgment, *, about_a_death: bool) -> list[Claimant]:
    """A claimant for each plaintiff and harm with a sum claimed or awarded, in the caption's order."""
    readings = find_readings(judgment, about_a_death=about_a_death)
    if _is_dismissed_unassessed(judgment, readings):
        readings = [reading for reading in readings if reading.stage == "claimed"]
    by_claimant: dict[tuple[Party, Harm], list[Reading]] = defaultdict(list)
    for reading in readings:
        by_claimant[reading.party, reading.harm or "death"].append(reading)
    claims_are_named = any(reading.stage == "claimed" and reading.basis == "named" for reading in readings)
    claimants = []
    for (party, harm), own in sorted(by_claimant.items(), key=lambda item: (item[0][0].number, item[0][1])):
        claimant = Claimant(party, harm)
        claimant.is_presumed = claims_are_named and all(reading.basis in ("each", "everyone") for reading in own)
        claimant.claimed = _choose(own, "claimed", claimant)
        if judgment.is_complaint:
            claimant.overruled["awarded"] = "a complaint has no award"
        else:
            claimant.awarded = _choose(own, "awarded", claimant)
        if _claim_only_repeats_award(judgment, claimant, own):
            claimant.claimed, claimant.overruled["claimed"] = None, "it only repeats the award"
        claimants.append(claimant)
    if not any(_OWN_PART.search(judgment.modern, *span) for span in judgment.spans("plaintiff")):
        _share_lone_sum(claimants, readings, "claimed")
        _share_within_sentence(judgment, claimants)
        _share_with_the_awarded(judgment, claimants)
    if not judgment.is_complaint:
        _share_lone_sum(claimants, readings, "awarded")
    claimants = [claimant for claimant in claimants if not _repeats_anothers_award(claimant, readings)]
    if not judgment.is_complaint and not any(claimant.awarded for claimant in claimants):
        grant_as_claimed(judgment, claimants)
    elif not all(claimant.awarded for claimant in claimants):
        grant_beside_the_others(judgment, claimants)
    for claimant in claimants:
        was_cut = any(reading.amount.rule == TOO_HIGH.name for reading in by_claimant[claimant.party, claimant.harm])
        if was_cut and not claimant.awarded:
            claimant.doubts.append("the claim is held too high, but no award was found")
    return claimants


def _is_dismissed_unassessed(judgment: Judgment, readings: list[Reading]) -> bool:
    """Where nothing is ordered and no sum is held fitting, one that reads like an award is the claim, repeated."""
    ruling = "".join(judgment.text[start:end] for start, end in judgment.spans("ruling"))
    is_dismissed = "駁回" in ruling and "給付" not in ruling and "賠償" not in ruling
    return is_dismissed and all(one.weight <= IMPLIED.value for one in readings if one.stage == "awarded")


def rank_sums(readings: Iterable[Reading]) -> list[list[Reading]]:
    """The readings of each sum, the highest score first, and the best supported sum first."""
    by_value: dict[int, list[Reading]] = defaultdict(list)
    for reading in readings:
        by_value[reading.amount.value].append(reading)
    ranked = sorted(by_value.values(), key=support, reverse=True)
    return [sorted(same_sum, key=lambda reading: -reading.score) for same_sum in ranked]


def _choose(readings: list[Reading], stage: Stage, claimant: Claimant) -> Finding[int] | None:
    """The sum with the most support. A close rival that is stated directly raises a doubt."""
    if not (ranked := rank_sums(reading for reading in readings if reading.stage == stage)):
        return None
    rival = ranked[1] if len(ranked) > 1 else []
    is_contested = any(one.is_direct or (one.amount.rule == "table" and one.basis == "named") for one in rival)
    if is_contested and support(rival) > CLOSE_RIVAL * support(ranked[0]):
        claimant.doubts.append(RIVAL_SUMS[stage])
    if stage == "awarded" and ranked[0][0].weight < RESTATED.value:
        if any(reading.amount.rule == REFUSED.name for reading in readings):
            claimant.overruled[stage] = "it is only implied, and the court refuses the claim"
            return None
        claimant.doubts.append(ONLY_IMPLIED)
    return ranked[0][0].amount


def support(readings: list[Reading]) -> float:
    """Of readings of one sum, each rule counts once: the highest score in full, the others as corroboration."""
    by_rule: dict[str, float] = defaultdict(float)
    for reading in readings:
        by_rule[reading.amount.rule] = max(by_rule[reading.amount.rule], reading.score)
    return (1 - CORROBORATION) * max(by_rule.values()) + CORROBORATION * sum(by_rule.values())


def _claim_only_repeats_award(judgment: Judgment, claimant: Claimant, own: list[Reading]) -> bool:
    """Some courts head their reasons with the award, which reads like a claim. But a claim that was cut was larger."""
    claimed, awarded = claimant.claimed, claimant.awarded
    if not (claimed and awarded and claimed.value == awarded.value):
        return False
    if claimed.rule == ITEM or (claimed.rule == "table" and awarded.start <= claimed.start < awarded.end):
        return True
    amounts = (reading.amount for reading in own if reading.amount.value == claimed.value)
    is_pleaded = any(judgment.voice_at(amount.end - 1) != "court" for amount in amounts)
    return not is_pleaded and CUT_DOWN.search(judgment.modern, *judgment.sentence_at(awarded.end - 1)) is not None


def _repeats_anothers_award(claimant: Claimant, readings: list[Reading]) -> bool:
    """The court's addition repeats one plaintiff's award, and the name nearest to it is another's."""
    if claimant.harm == "death" or claimant.claimed or not claimant.awarded:
        return False
    awarded = claimant.awarded.value
    holders = {reading.party for reading in readings if reading.amount.value == awarded and reading.is_direct}
    return bool(holders) and claimant.party not in holders


def _share_lone_sum(claimants: list[Claimant], readings: list[Reading], stage: Stage) -> None:
    """Where one sum is stated for the bereaved and its sentence names nobody, 各 has been left out."""
    stated = [
        reading for reading in readings if reading.stage == stage and reading.harm == "death" and reading.is_direct
    ]
    if len({one.amount.value for one in stated}) == 1 and all(one.basis == "inferred" for one in stated):
        for claimant in claimants:
            if claimant.harm == "death" and getattr(claimant, stage) is None:
                setattr(claimant, stage, stated[0].amount)


def _share_within_sentence(judgment: Judgment, claimants: list[Claimant]) -> None:
    """`原告痛失至親，其中乙、丙尚幼，爰請求各200萬元`: the one sum pleaded is for all whom its sentence speaks of."""
    claims = {claimant.claimed for claimant in claimants if claimant.harm == "death" and claimant.claimed}
    if len(claims) != 1:
        return
    (claim,) = claims
    start = judgment.sentence_at(claim.start)[0]
    if judgment.named_in(judgment.modern[claim.start : claim.end]):
        return
    if "元" in judgment.modern[start : claim.start]:
        if not EACH.search(judgment.modern, claim.start, claim.end):
            return
        start = judgment.modern.rfind("元", start, claim.start)
    spoken_of = {party for mention in judgment.mentions(start, claim.start) for party in mention.parties}
    for claimant in claimants:
        if claimant.harm == "death" and claimant.party in spoken_of:
            claimant.claimed, claimant.overruled["claimed"] = claim, "one sum is pleaded for all in its sentence"


def _share_with_the_awarded(judgment: Judgment, claimants: list[Claimant]) -> None:
    """`…爰各請求200萬元` after an account of only some plaintiffs' grief: the court's awards show who else claims."""
    bereaved = [claimant for claimant in claimants if claimant.harm == "death"]
    claims = [claimant.claimed for claimant in bereaved if claimant.claimed]
    if len({claim.value for claim in claims}) != 1:
        return
    text = judgment.modern
    for claim in claims:
        if EACH.search(text, claim.start, claim.end) and not judgment.named_in(text[claim.start : claim.end]):
            for claimant in bereaved:
                if not claimant.claimed and claimant.awarded and claimant.awarded.value <= claim.value:
                    claimant.claimed = claim
