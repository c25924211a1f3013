"""The share of fault by which the court reduces the damages.

A court says it several times over: the victim's share, the defendant's, the reduction, the multiplier in its sums.
Each is a weighted reading. The arithmetic chooses among them; without it, a share is taken only if it clearly wins.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Role
from extractors.text.numerals import find_percents, parse_number
from extractors.text.rules import Finding, Rule

_DIGIT = "[1-9一二三四五六七八九]"

SHARE_SIGN = Rule(
    "fault.share_sign",
    rf"%|分之|成(?<={_DIGIT}成)|比(?={_DIGIT})|：(?<=\d：)(?=\d)|×0\.|x0\.",
    ["30%", "七成", "6：4", "×0.7"],
)
RATIO = Rule(
    "fault.ratio",
    rf"(?<![\d：])(?P<first>{_DIGIT}[05]?)[比：](?P<second>{_DIGIT}[05]?)(?![\d：,])",
    ["七比三", "6：4"],
    ["09：37：34"],
)
ABOUT_FAULT = Rule("fault.about_fault", "過失|肇事|肇責|責任比例|減輕", ["過失比例"])
ANOTHER_MATTER = Rule(
    "fault.another_matter",
    r"(?:利率|年息|利息|扶養|勞動|折舊|應繼|單利|濃度|訴訟費|失能|障[害礙])[^，；。]{0,16}$",
    ["週年利率", "扶養義務為"],
)
NOT_THE_COURTS = Rule(
    "fault.not_the_courts",
    r"(?:主張|辯稱|抗辯|辯以|所辯|鑑定[^，；。]{0,8}[認略為載]|不能|難認|尚難)(?:(?!本院|本庭|審酌|斟酌|爰|[堪應足]認)[^。]){0,120}$",
    ["被告辯稱被害人應負"],
    ["被告辯稱無過失，惟本院認"],
)
THIRD_PARTY = Rule("fault.third_party", "訴外人(?![🄐-🅩])", ["及訴外人王小明"], ["訴外人🄐__"])
BEARS = Rule("fault.bears", "負|承[擔受]|分[擔攤]|比例|過失|責任|肇責|[占佔]", ["應負"])
REDUCES = Rule(
    "fault.reduces",
    r"(?:減輕|減免|酌減|免除|扣除|扣減|減少|核減)(?:(?![至為後即負×])[^，；。（]){0,24}$",
    ["減輕被告賠償金額"],
    ["減輕為"],
)
MULTIPLIES = Rule(
    "fault.multiplies", r"[\d元）】][×xX*＊✕╳\ue000-\uf8ff](?P<less>（1(?:00%)?[-－—–])?$", ["800,000元×", "元×（1－"]
)
FACTOR = Rule("fault.factor", r"[×xX*＊](?P<factor>0\.\d5?)0?(?=[=＝≒）])", ["×0.7＝"], ["×0.369"])
CONTRIBUTED = Rule("fault.contributed", "與有過失|過失相抵|217條|肇事[主次]因|同為肇事|亦有過失", ["與有過失"])
APPLIES = Rule(
    "fault.applies",
    r"爰依[^，；。]{0,20}減輕|過失比例(?:予以)?(?:[核酌]減|減輕)|經過失相抵",
    ["爰依民法第217條第1項規定減輕"],
)
DID_NOT = Rule(
    "fault.did_not",
    r"無[^，；。]{0,14}(?:過失|肇事[因原]|適用)|[難未][認能見舉]|[不無非][足可依]?[採取據]|[不非無]可採|非有據|無理由|不足|無從|全部?之?(?:過失|肇事)?責",
    ["難認被害人與有過失", "所辯並不可採"],
)
_LIST_GAP = re.compile("[、及與和比：，]|之?過失責任[、及與]")
_BOTH = re.compile("[各均同皆]|分別")
_VICTIMS_SIDE = ("victim", "plaintiff")
# The victim's own share and the reduction are the thing itself. The rest is 100 less the share, if nobody else has one.
_DIRECT, _MULTIPLIER, _INDIRECT = 3, 2, 1
_CLEAR_LEAD = 1.5
_UNLIKELY, _UNREAD, _MOST_OFFERED = 2.0, 3.0, 11
NO_REDUCTION, BY_ARITHMETIC = "fault.no_reduction", "fault.by_arithmetic"


class _Reading(NamedTuple):
    finding: Finding[float]
    weight: int


class Faults:
    def __init__(self, judgment: Judgment) -> None:
        text = judgment.tagged
        signs = _by_court(judgment, SHARE_SIGN)
        sentences = list(dict.fromkeys(judgment.sentence_at(match.start()) for match in signs))
        readings = [
            reading
            for start, end in sentences
            if ABOUT_FAULT.search(text, start, end)
            for reading in _readings(judgment, start, end)
            if 0 <= reading.finding.value < 100
        ]
        ruling = judgment.first_section("ruling") or judgment.sections[0]
        unreduced = Finding(0.0, ruling.start, min(ruling.end, ruling.start + 40), NO_REDUCTION)
        is_unreduced = all(reading.weight == _INDIRECT for reading in readings) and not _finds_contribution(judgment)
        self.stated = unreduced if is_unreduced else _clear_winner(readings)
        """The share by the court's words alone."""
        offered = {0.0: (unreduced, _UNLIKELY)}
        for start, end in sentences:
            for share in find_percents(text, start, end):
                near = max(start, share.start - 30)
                if 5 <= share.value <= 95 and not ANOTHER_MATTER.search(text, near, share.start):
                    for value in (share.value, 100 - share.value):
                        offered.setdefault(value, (replace(share, value=value, rule=BY_ARITHMETIC), _UNREAD))
        if self.stated is None:  # the court reduces, by a share that it gives in some other way
            offered = {
                float(tenths): (replace(unreduced, value=tenths, rule=BY_ARITHMETIC), 2 * _UNREAD)
                for tenths in range(10, 100, 10)
            } | offered
        offered |= {reading.finding.value: (reading.finding, _UNLIKELY) for reading in readings}
        if self.stated:
            offered[self.stated.value] = self.stated, 0.0
        self.offered = sorted(offered.values(), key=lambda pair: pair[1])[:_MOST_OFFERED]
        """Every share that the arithmetic may choose, with what it costs to choose it."""


def _by_court(judgment: Judgment, rule: Rule) -> list[re.Match[str]]:
    return [match for span in judgment.spans("court", "agreed") for match in rule.finditer(judgment.tagged, *span)]


def _clear_winner(readings: list[_Reading]) -> Finding[float] | None:
    tally: Counter[float] = Counter()
    for reading in readings:
        tally[reading.finding.value] += reading.weight
    ranked = tally.most_common(2)
    if not ranked or (len(ranked) > 1 and ranked[0][1] < _CLEAR_LEAD * ranked[1][1]):
        return None
    agreeing = (reading for reading in readings if reading.finding.value == ranked[0][0])
    return max(agreeing, key=lambda reading: reading.weight).finding


def _finds_contribution(judgment: Judgment) -> bool:
    """Whether the court says that it reduces the damages, or its last word on contributory fault accepts it."""
    if _by_court(judgment, APPLIES):
        return True
    matches = _by_court(judgment, CONTRIBUTED)
    return bool(matches) and not DID_NOT.search(judgment.tagged, *judgment.sentence_at(matches[-1].start()))


def _readings(judgment: Judgment, start: int, end: int) -> Iterator[_Reading]:
    text = judgment.tagged
    previous = start
    for shares in _lists_of_shares(text, start, end):
        first = shares[0]
        lead, previous = previous, shares[-1].end
        near = max(lead, first.start - 30)
        if judgment.voice_at(first.start) not in ("court", "agreed"):
            continue
        if ANOTHER_MATTER.search(text, near, first.start):
            continue
        is_borne = text.endswith(("負擔", "應負", "承擔"), 0, first.start)
        if times := MULTIPLIES.search(text, near, first.start):
            value = first.value if times["less"] else 100 - first.value
            yield _Reading(Finding(value, times.start(), first.end, MULTIPLIES.name), _MULTIPLIER)
        elif NOT_THE_COURTS.search(text, max(start, first.start - 130), first.start):
            continue
        elif len(shares) == 1 and (cut := REDUCES.search(text, near, first.start)) and not is_borne:
            yield _Reading(Finding(first.value, cut.start(), first.end, REDUCES.name), _DIRECT)
        elif BEARS.search(text, near, min(end, shares[-1].end + 8)):
            yield from _shares_by_party(judgment, shares, lead)
    for match in FACTOR.finditer(text, start, end):
        yield _Reading(FACTOR.finding(round(100 - 100 * float(match["factor"]), 2), match), _MULTIPLIER)


def _shares_by_party(judgment: Judgment, shares: list[Finding[float]], lead: int) -> Iterator[_Reading]:
    """Pair the shares with the people named just before them."""
    text, first = judgment.tagged, shares[0]
    mentions = list(judgment.mentions(max(lead, first.start - 120), first.start))
    roles: list[Role] = [m.role for m in mentions for _ in (m.parties if m.named else [None])][-len(shares) :]
    start = mentions[-min(len(mentions), len(shares))].start if mentions else first.start
    if THIRD_PARTY.search(text, start, first.start):
        return

    def reading(value: float, weight: int) -> _Reading:
        return _Reading(Finding(round(value, 2), start, shares[-1].end, BEARS.name), weight)

    if all(share.value == 50 for share in shares) and _BOTH.search(text, max(lead, first.start - 12), first.start):
        yield reading(50.0, _DIRECT)
    elif len(roles) == len(shares):
        own = [share.value for role, share in zip(roles, shares, strict=True) if role in _VICTIMS_SIDE]
        if len(own) == 1:
            yield reading(own[0], _DIRECT)
        elif not own and sum(share.value for share in shares) <= 100:
            yield reading(100 - sum(share.value for share in shares), _INDIRECT)


def _lists_of_shares(text: str, start: int, end: int) -> list[list[Finding[float]]]:
    """The shares in a sentence, those of one list (40%、60%) together."""
    shares = list(find_percents(text, start, end))
    for ratio in RATIO.finditer(text, start, end):
        first, second = parse_number(ratio["first"]) or 0, parse_number(ratio["second"]) or 0
        if first + second in (10, 100) or first == second == 1:
            shares += [
                Finding(part * 100 / (first + second), *ratio.span(group), RATIO.name)
                for part, group in ((first, "first"), (second, "second"))
            ]
    runs: list[list[Finding[float]]] = []
    for share in sorted(shares, key=lambda share: share.start):
        if runs and _LIST_GAP.fullmatch(text, runs[-1][-1].end, share.start):
            runs[-1].append(share)
        else:
            runs.append([share])
    return runs
