"""Claims that follow from the prayer (聲明): its sum for a plaintiff, less the other heads that are pleaded."""

import re
from collections import defaultdict
from dataclasses import replace

from extractors.taiwan.amounts.attribution import EACH, attribute, is_for_each
from extractors.taiwan.amounts.solatium import SOLATIUM
from extractors.taiwan.amounts.sums import AMOUNT, ROUND_TWD, Figure, amount_of, lists_of_sums
from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.text.rules import Finding, Rule

PRAYER = Rule(
    "prayer",
    r"被告[^，。；]{0,20}?應(?:連帶|分別|各){0,2}(?:給付|賠償)[^。；]{1,200}?(?=[及暨][均各]?自|[。；])",
    ["被告應給付原告5萬元，及自", "被告應分別給付原告5萬元。"],
)
AS_IN_THE_RULING = Rule("prayer as in the ruling", r"聲明[^。]{0,14}如主文", ["聲明：求為判決如主文所示"])
OTHER_LOSS = Rule(
    "another loss",
    r"(?<!訴訟)費用?|(?<!精神)(?<!上)(?<!上之)損失|薪資?|勞動|扶養|車損|維修|附[表件]",
    ["醫療費用"],
    ["訴訟費用", "精神損失"],
)
NET_OF_SOMETHING = Rule(
    "net of something", r"扣除|強制|過失(?:比例|相抵|責任)|與有過失|一部請求|[僅先]請求", ["扣除強制險"]
)
_ITS_SUM = re.compile(r"[^，。；、\d]{0,10}+")
_LESS_OTHER_HEADS = "prayer less the other heads"

Prayed = dict[Party, Finding[int]]


def claim_as_prayed(judgment: Judgment, claimants: list[Claimant]) -> None:
    """Fill in the claims that are stated nowhere else. A relative under art. 195(3) has no other head of damage."""
    lacking = [claimant for claimant in claimants if claimant.claimed is None]
    if not lacking or (span := _pleading_without_deductions(judgment)) is None:
        return
    prayed = _prayed(judgment, *span)
    other_heads = _other_heads(judgment, *span) if prayed else {}
    for claimant in lacking:
        if (total := prayed.get(claimant.party)) is None:
            continue
        if claimant.relative_claim or not other_heads:
            claimant.claimed = total
        elif _is_for_a_death_only(claimants):  # an injury's many heads are too often missed
            claimant.claimed = _remainder(total, other_heads.get(claimant.party, set()), claimant.awarded)
            if claimant.claimed:
                claimant.doubts.append("the claim is derived from the prayer")


def share_joint_claim(judgment: Judgment, claimants: list[Claimant]) -> None:
    """One sum for a bare 原告 is everyone's together, where the prayer is too small to hold it once for each."""
    claim = claimants[0].claimed if len(claimants) > 1 and _is_for_a_death_only(claimants) else None
    if claim is None or any(not other.claimed or other.claimed.value != claim.value for other in claimants):
        return
    text, span = judgment.tagged, _pleading_without_deductions(judgment)
    if span is None or EACH.search(text, claim.start, claim.end) or judgment.named_in(text[claim.start : claim.end]):
        return
    figures = _prayers(judgment, *span)
    if len(figures) != 1 or len(figures[0].values) != 1 or is_for_each(text, figures[0]):
        return
    share = round(claim.value / len(claimants))
    is_too_small = claim.value <= (figures[0].values[0] or 0) < claim.value * len(claimants)
    if is_too_small and all(not other.awarded or other.awarded.value <= share for other in claimants):
        for claimant in claimants:
            claimant.claimed = replace(claim, value=share, rule="joint claim, by the prayer")
            claimant.overruled["claimed"] = "the prayer shows it to be a joint claim"


def _is_for_a_death_only(claimants: list[Claimant]) -> bool:
    return all(claimant.harm == "death" for claimant in claimants)


def _pleading_without_deductions(judgment: Judgment) -> tuple[int, int] | None:
    """The plaintiffs' case, if it asks for a solatium and deducts nothing from its total."""
    pleading = judgment.first_section("plaintiff")
    if pleading is None:
        return None
    text, span = judgment.tagged, (pleading.start, pleading.end)
    return span if SOLATIUM.search(text, *span) and not NET_OF_SOMETHING.search(text, *span) else None


def _prayers(judgment: Judgment, start: int, end: int) -> list[Figure]:
    text = judgment.tagged
    if AS_IN_THE_RULING.search(text, start, end) and not PRAYER.search(text, start, end):
        start, end = next(iter(judgment.spans("ruling")), (start, end))
    return [figure for match in PRAYER.finditer(text, start, end) for figure in lists_of_sums(text, match.span())]


def _prayed(judgment: Judgment, start: int, end: int) -> Prayed:
    prayed: Prayed = {}
    for figure, attribution in attribute(judgment, _prayers(judgment, start, end)):
        values = figure.values
        if len(values) == 1 and is_for_each(judgment.tagged, figure):
            values *= len(attribution.parties)
        if attribution.basis in ("named", "each") and len(values) == len(attribution.parties):
            for party, value in zip(attribution.parties, values, strict=True):
                if value:
                    prayed.setdefault(party, Finding(value, figure.lead_start, figure.end, PRAYER.name))
    return prayed


def _other_heads(judgment: Judgment, start: int, end: int) -> dict[Party, set[int | None]]:
    """The other sums that each plaintiff pleads, with None for a head whose sum or plaintiff is not plain."""
    text, everyone = judgment.tagged, judgment.human_plaintiffs
    heads: dict[Party, set[int | None]] = defaultdict(set)
    for word in OTHER_LOSS.finditer(text, start, end):
        gap = _ITS_SUM.match(text, word.end())
        amount = AMOUNT.match(text, gap.end()) if gap else None
        before = judgment.mentions(max(judgment.sentence_at(word.start())[0], word.start() - 200), word.start())
        plaintiffs = next((m.parties for m in reversed(list(before)) if m.role == "plaintiff"), everyone)
        for party in plaintiffs:
            heads[party].add(amount_of(amount) if amount and len(plaintiffs) == 1 else None)
    return heads


def _remainder(total: Finding[int], heads: set[int | None], awarded: Finding[int] | None) -> Finding[int] | None:
    """A solatium is claimed in round figures, so any other remainder means that a head was missed."""
    rest = total.value - sum(head or 0 for head in heads)
    is_borne_out = None not in heads or total.value % ROUND_TWD
    if is_borne_out and rest % ROUND_TWD == 0 and rest >= (awarded.value if awarded else ROUND_TWD):
        return replace(total, value=rest, rule=_LESS_OTHER_HEADS)
    return None
