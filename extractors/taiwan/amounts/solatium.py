"""Who claimed and who was awarded what: of all the votes, the best-attested value stands."""

import re
from collections import defaultdict
from dataclasses import replace

from extractors.taiwan.amounts.claim_or_award import DIRECT, ITEM, REFUSED, TOO_HIGH, Stage
from extractors.taiwan.amounts.figures import SOLATIUM
from extractors.taiwan.amounts.readings import Vote, find_votes
from extractors.taiwan.document.claimant import Claimant, Harm
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import PLAINTIFF, Party
from extractors.text.rules import Finding, Rule

_ONLY_IMPLIED = "the award is only implied"
AWARD_DOUBTS = (_ONLY_IMPLIED, "two different sums are awarded")
_OWN_PART = re.compile(f"{PLAINTIFF}之?部分")
_CLOSE_RIVAL = 0.8
_ITEMISED = 2
"""The weight of a sum's place in the court's own addition."""

GRANTED_WITHOUT_A_SUM = Rule(
    "granted without a sum",
    r"(?:一切情|[審斟衡]酌)[^。]{0,200}?認[^。]{0,50}?(?:[尚核應均洵][屬稱](?:適當|相當|允當|合理|公允|妥適)|[尚並]?[無未]過高|尚無不當)"
    r"|慰撫金[^。]{0,40}?(?:不爭執|無意見|同意給付|認諾|自認)[^。]{0,60}?(?:准許|有據|有理由|所得請求)",
    ["審酌兩造資力，認原告請求之慰撫金尚屬適當", "原告請求之慰撫金為被告所不爭執，應予准許"],
)
_CUT_DOWN = Rule("cut down", r"(?<![無未])過高|逾此|超過|[酌核]減|附表[^。]{0,8}所示", ["逾此部分"])


def find_claimants(judgment: Judgment, *, about_a_death: bool) -> list[Claimant]:
    """A claimant for each plaintiff and harm with a sum claimed or awarded, in the caption's order."""
    votes = find_votes(judgment, about_a_death=about_a_death)
    ballots: dict[tuple[Party, Harm], list[Vote]] = defaultdict(list)
    for vote in votes:
        ballots[vote.party, vote.harm or "death"].append(vote)
    claims_are_named = any(vote.stage == "claimed" and vote.basis == "named" for vote in votes)
    claimants = []
    for (party, harm), ballot in sorted(ballots.items(), key=lambda item: (item[0][0].number, item[0][1])):
        claimant = Claimant(party, harm)
        claimant.is_presumed = claims_are_named and all(vote.basis in ("each", "everyone") for vote in ballot)
        claimant.claimed = _elect(ballot, "claimed", claimant.doubts)
        claimant.awarded = None if judgment.is_complaint else _elect(ballot, "awarded", claimant.doubts)
        if _claim_only_echoes_award(judgment, claimant, ballot):
            claimant.claimed = None
        claimants.append(claimant)
    if not any(_OWN_PART.search(judgment.tagged, *span) for span in judgment.spans("plaintiff")):
        _share_lone_sum(claimants, votes, "claimed")
        _share_within_sentence(judgment, claimants)
    if not judgment.is_complaint:
        _share_lone_sum(claimants, votes, "awarded")
    claimants = [claimant for claimant in claimants if not _is_stray_echo(claimant, votes)]
    if not judgment.is_complaint and not any(claimant.awarded for claimant in claimants):
        _grant_as_claimed(judgment, claimants)
    for claimant in claimants:
        was_cut = any(vote.amount.rule == TOO_HIGH.name for vote in ballots[claimant.party, claimant.harm])
        if was_cut and not claimant.awarded:
            claimant.doubts.append("the claim is held too high, but no award was found")
    return claimants


def _elect(votes: list[Vote], stage: Stage, doubts: list[str]) -> Finding[int] | None:
    """The value with the most support. A rival that is stated as directly raises a doubt."""
    by_value: dict[int, list[Vote]] = defaultdict(list)
    for vote in votes:
        if vote.stage == stage:
            by_value[vote.amount.value].append(vote)
    ranked = sorted(by_value.values(), key=_support, reverse=True)
    if not ranked:
        return None
    is_contested = len(ranked) > 1 and any(_is_direct(vote) for vote in ranked[1])
    if is_contested and _support(ranked[1]) > _CLOSE_RIVAL * _support(ranked[0]):
        doubts.append(f"two different sums are {stage}")
    best = max(ranked[0], key=lambda vote: vote.strength)
    if stage == "awarded" and best.weight < _ITEMISED:
        if any(vote.amount.rule == REFUSED.name for vote in votes):
            return None
        doubts.append(_ONLY_IMPLIED)
    return best.amount


def _is_direct(vote: Vote) -> bool:
    return vote.weight >= DIRECT or (vote.amount.rule == "table" and vote.basis == "named")


def _support(votes: list[Vote]) -> float:
    """Each kind of statement counts once: the strongest in full, the others at half."""
    by_rule: dict[str, float] = defaultdict(float)
    for vote in votes:
        by_rule[vote.amount.rule] = max(by_rule[vote.amount.rule], vote.strength)
    return (max(by_rule.values()) + sum(by_rule.values())) / 2


def _claim_only_echoes_award(judgment: Judgment, claimant: Claimant, ballot: list[Vote]) -> bool:
    """Some courts head their reasons with the award, which reads like a claim. But a claim that was cut was larger."""
    claimed, awarded = claimant.claimed, claimant.awarded
    if not (claimed and awarded and claimed.value == awarded.value):
        return False
    if claimed.rule == ITEM or (claimed.rule == "table" and awarded.start <= claimed.start < awarded.end):
        return True
    is_pleaded = any(
        vote.amount.value == claimed.value and judgment.voice_at(vote.amount.end - 1) != "court" for vote in ballot
    )
    return not is_pleaded and _CUT_DOWN.search(judgment.tagged, *judgment.sentence_at(awarded.end - 1)) is not None


def _is_stray_echo(claimant: Claimant, votes: list[Vote]) -> bool:
    """The court's addition repeats one plaintiff's award, and the name nearest to it is another's."""
    if claimant.harm == "death" or claimant.claimed or not claimant.awarded:
        return False
    awarded = claimant.awarded.value
    holders = {vote.party for vote in votes if vote.amount.value == awarded and vote.weight >= DIRECT}
    return bool(holders) and claimant.party not in holders


def _share_lone_sum(claimants: list[Claimant], votes: list[Vote], stage: Stage) -> None:
    """Where one sum is stated for the bereaved and its sentence names nobody, 各 has been left out."""
    stated = [vote for vote in votes if vote.stage == stage and vote.harm == "death" and vote.weight >= DIRECT]
    if len({vote.amount.value for vote in stated}) == 1 and all(vote.basis == "inferred" for vote in stated):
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
    if judgment.named_in(judgment.tagged[claim.start : claim.end]) or "元" in judgment.tagged[start : claim.start]:
        return
    spoken_of = {party for mention in judgment.mentions(start, claim.start) for party in mention.parties}
    for claimant in claimants:
        if claimant.harm == "death" and claimant.party in spoken_of:
            claimant.claimed = claim


def _grant_as_claimed(judgment: Judgment, claimants: list[Claimant]) -> None:
    """The court may grant a claim without repeating its sum: in so many words, or by dismissing nothing."""
    ground = _granted_in_words(judgment) or _granted_in_full(judgment)
    for claimant in claimants:
        if ground and claimant.claimed:
            claimant.awarded = replace(ground, value=claimant.claimed.value)


def _granted_in_words(judgment: Judgment) -> Finding[int] | None:
    text = judgment.tagged
    end = 0
    for word in (word for span in judgment.spans("court") for word in SOLATIUM.finditer(text, *span)):
        if word.start() >= end:
            start, end = judgment.sentence_at(word.start())
            if not _CUT_DOWN.search(text, start, end) and (match := GRANTED_WITHOUT_A_SUM.search(text, start, end)):
                return GRANTED_WITHOUT_A_SUM.finding(0, match)
    return None


def _granted_in_full(judgment: Judgment) -> Finding[int] | None:
    for start, end in judgment.spans("ruling"):
        ruling = judgment.text[start:end]
        if "給付" in ruling and "駁回" not in ruling and "其餘" not in ruling and "由原告負擔" not in ruling:
            return Finding(0, start, end, "granted in full")
    return None
