"""The parties, under every name that the text gives them.

Rules read a tagged copy of the text, in which each name of a party or of the dead is one tag, padded to
its length: `原告🄰__為🄐__之母`. A fixed pattern can then speak of any plaintiff, and no name is mistaken for a
word or a numeral.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from extractors.taiwan.document.caption import CaptionEntry
from extractors.taiwan.document.names import (
    GIVEN,
    MASK,
    ONE_MASK,
    PLAIN_SURNAMES,
    STEMS,
    SURNAMES,
    is_mask,
    is_organisation,
    leading_name,
    may_open_a_name,
)
from extractors.taiwan.document.sections import ITEM_SIGNS, REASONS
from extractors.text.rules import Rule

Role = Literal["plaintiff", "defendant", "victim"]

MOST_PARTIES = 26
_FIRST_TAG: dict[Role, str] = {"plaintiff": "🄰", "defendant": "🅐", "victim": "🄐"}
PLAINTIFF = "(?:[🄰-🅉]_*+)"
DEFENDANT = "(?:[🅐-🅩]_*+)"
VICTIM = "(?:[🄐-🄩]_*+)"
TAG = re.compile("[🄐-🅩]")

MASKED_PARTIES = Rule(
    "masked parties",
    rf"(?:(?P<side>(?:反訴)?[原被]告)|(?:給付|賠償)(?={MASK}\d))(?P<masks>{MASK}(?:(?:新[臺台]幣)?[\d,萬]{{0,12}}元?[、及與]{MASK}){{0,25}})",
    ["原告甲○○、乙○○", "被告A01", "反訴原告丙○○", "給付甲○○5萬元", "賠償乙○○5萬元"],
    opens_with="原被給賠反",
)
CALLED_PLAINTIFF = Rule(
    "called a plaintiff",
    rf"原告(?<!反訴原告)([{PLAIN_SURNAMES}]{GIVEN}{GIVEN})",
    ["原告林遠岫"],
    ["反訴原告林遠岫"],
)
ORDER_TO_PAY = Rule(
    "order to pay the plaintiffs", r"(?<!反訴被告應)給付原告(?:(?!被告)[^。]){2,400}", ["給付原告林遠岫5萬元"]
)
PAYEE = Rule(
    "plaintiff to be paid",
    rf"(?:原告|、)(?![伍陸][拾佰仟萬])(?P<name>[{SURNAMES}]{GIVEN}{{1,3}}?)(?=[、及各\d壹貳參肆伍陸柒捌玖拾]|新[臺台]幣)",
    ["原告林遠岫新臺幣", "、方硯各"],
    ["、伍拾捌萬元"],
)
SHORT_NAME = Rule(
    "short name",
    r"下(?:簡|依序|分別)?稱為?(?!系爭|其|姓名|[^），。、]{0,6}[等人車][），。、])"
    r"(?P<short>[甲乙丙丁戊己庚辛](?:、[甲乙丙丁戊己庚辛])++|[^（），。、；]{1,8})[），。、；]",
    ["（下稱甲）", "（下稱遠岫公司）"],
    ["（下稱系爭事故）", "（下稱王遠岫等3人）"],
)
_SIDE_IN_THE_MAIN_SUIT = {"被告": "被告", "反訴原告": "被告"}
_LONGEST_RULING = 4000
_BEFORE_A_LETTER = f"告、及與和認，；。：又另且而故是即為係予付償使致查酌人\\d.{ITEM_SIGNS}"


@dataclass(eq=False, slots=True)
class Party:
    role: Role
    number: int
    """The position among those of the same role, from 1, in the caption's order."""
    name: str
    """As the reasons write it."""
    aliases: list[str] = field(default_factory=list)
    """Other spellings: the caption's where the reasons use a mask, and slips of the pen."""

    @property
    def tag(self) -> str:
        return chr(ord(_FIRST_TAG[self.role]) + self.number - 1)

    @property
    def is_person(self) -> bool:
        return not is_organisation(self.name)


def find_parties(listed: list[CaptionEntry], caption: str, body: str) -> list[Party]:
    """Plaintiffs, then defendants, at most `MOST_PARTIES` of each. A side that the caption omits gets one, unnamed."""
    known = {entry.name for entry in listed if entry.capacity != "other"}
    masks: dict[str, Counter[str]] = {}
    for match in MASKED_PARTIES.finditer(body):
        for mask in ONE_MASK.findall(match["masks"]):
            if mask not in known:
                masks.setdefault(mask, Counter())[_SIDE_IN_THE_MAIN_SUIT.get(match["side"], "原告")] += 1
    parties = []
    sides: tuple[tuple[Role, str], ...] = (("plaintiff", "原告"), ("defendant", "被告"))
    for role, word in sides:
        names = [entry.name for entry in listed if entry.capacity == role]
        if role == "plaintiff":
            names += _payees(body, names, known)
            known.update(names)
        side = [Party(role, number, name) for number, name in enumerate(names[:MOST_PARTIES], 1)]
        if len(side) > 1:
            _add_misspellings(side, word, body, known)
        _pair_masks(side, role, [mask for mask, uses in masks.items() if uses.most_common(1)[0][0] == word], body)
        if role == "plaintiff":
            _add_unlisted(side, listed, caption, body)
        parties += side or [Party(role, 1, "")]
    _add_short_names(parties, body)
    return parties


def tag(text: str, parties: list[Party]) -> str:
    """The text with each party's names replaced by its tag and padding."""
    spellings = [(name, party) for party in parties for name in (party.name, *party.aliases) if name]
    for name, party in sorted(spellings, key=lambda spelling: -len(spelling[0])):
        if len(name) > 1:
            text = text.replace(name, party.tag.ljust(len(name), "_"))
        else:  # a lone letter or 甲 also names vehicles and exhibits
            text = re.sub(
                rf"{re.escape(name)}(?<=[{_BEFORE_A_LETTER}].)(?![A-Z車機○式種方證骨點處]|\d{{1,2}}(?![\d,萬]))",
                party.tag,
                text,
            )
    return text


def _pair_masks(side: list[Party], role: Role, masks: list[str], body: str) -> None:
    """Courts assign 甲, 乙, 丙… in the stroke order of the real names, which is the order of their Big5 codes."""
    named = [party for party in side if party.is_person and not is_mask(party.name)]
    unseen = [party for party in named if party.name not in body]
    bearers = unseen if len(unseen) >= len(masks) or len(named) != len(masks) else named
    bearers = sorted(bearers, key=lambda party: party.name.encode("cp950", "replace"))
    listed = len(side)
    is_cut_short = not side or (len(named) < listed and all(party.name in body for party in side if party not in named))
    for mask in sorted(masks, key=lambda mask: (STEMS.find(mask[0]), mask)):
        if bearers:
            bearer = bearers.pop(0)
            bearer.aliases.append(bearer.name)
            bearer.name = mask
        elif is_cut_short:  # the caption has lost a line, or lists a party only as an agent
            if body.count(mask) > 1 and (role == "plaintiff" or not listed):
                side.append(Party(role, len(side) + 1, mask))
        elif len(side) == len(masks) == 1:
            side[0].aliases.append(mask)
        elif role == "plaintiff" and body.count(mask) > 2 and len(side) < len(masks):
            side.append(Party(role, len(side) + 1, mask))
    del side[MOST_PARTIES:]


def _add_misspellings(side: list[Party], word: str, body: str, known: set[str]) -> None:
    """A name after 原告 or 被告 that is one letter off from just one party's is that party's."""
    letters = set("".join(party.name for party in side))
    for written in dict.fromkeys(re.findall(f"{word}(?=(.{{4}}))", body)):
        if letters.isdisjoint(written[:2]) or any(written.startswith(name[:4]) for name in known):
            continue
        near = [party for party in side if 3 <= len(party.name) <= 4 and _is_near(party.name, written)]
        near = [party for party in near if party.name not in body] or near
        if len(near) == 1:
            name = near[0].name
            spelling = name[:3] if written.startswith(name[:3]) else written[: len(name)]
            if spelling.replace("○", "").isalpha() and spelling not in near[0].aliases:
                near[0].aliases.append(spelling)


def _add_unlisted(side: list[Party], listed: list[CaptionEntry], caption: str, body: str) -> None:
    """One whom the reasons keep calling 原告 is a plaintiff, though the caption has them as an agent, or as dead."""
    taken = [name for party in side for name in (party.name, *party.aliases)]
    taken += [entry.name for entry in listed if entry.capacity == "defendant"]
    only_masks = all(is_mask(party.name) and not party.aliases and party.name in body for party in side)
    called = Counter(CALLED_PLAINTIFF.pattern.findall(body)).most_common(MOST_PARTIES)
    names = [
        leading_name(body[body.find(written) :][:4], body) or written
        for written, uses in called
        if uses > 2 and (written in caption or (only_masks and uses > 3 and may_open_a_name(written)))
    ]
    for name in names:
        if not any(len(set(name) & set(other)) >= min(len(other), 2) and other[0] == name[0] for other in taken):
            side.append(Party("plaintiff", len(side) + 1, name))
            taken.append(name)
    del side[MOST_PARTIES:]


def _payees(body: str, plaintiffs: list[str], known: set[str]) -> list[str]:
    """Those to be paid under the ruling whose lines the caption has lost."""
    if not all(name in body for name in plaintiffs):  # a name in the ruling may then be another spelling of theirs
        return []
    reasons = REASONS.search(body, max(body.find("主文"), 0), _LONGEST_RULING)
    orders = ORDER_TO_PAY.finditer(body, 0, reasons.start() if reasons else 0)
    names = dict.fromkeys(payee["name"] for order in orders for payee in PAYEE.finditer(body, *order.span()))
    return [name for name in names if body.count(name) > 2 and not any(name in one or one in name for one in known)]


def _add_short_names(parties: list[Party], body: str) -> None:
    """Names that the reasons coin: `王硯舟（下稱甲）`, or 王童 for the only 王."""
    taken = {name for party in parties for name in (party.name, *party.aliases)}
    for match in SHORT_NAME.finditer(body):
        shorts = [short.removeprefix("原告").removeprefix("被告") for short in match["short"].split("、")]
        before = body[max(match.start() - 120, 0) : match.start()].rstrip("（依序分別以")
        bearers = _listed_at_end(before, parties)
        if len(bearers) == len(shorts) or (bearers and len(shorts) == 1 and len(shorts[0]) <= 2):
            for bearer, short in zip(bearers[-len(shorts) :], shorts, strict=True):
                if short and short not in taken:
                    bearer.aliases.append(short)
                    taken.add(short)
    masked = [party for party in parties if "○" in party.name and not is_mask(party.name)]
    for party in masked:
        for short in (party.name[0] + suffix for suffix in "童女男"):
            if body.count(short) > 2 and sum(other.name[0] == short[0] for other in masked) == 1:
                party.aliases.append(short)


def _listed_at_end(words: str, parties: list[Party]) -> list[Party]:
    bearers: list[Party] = []
    while bearer := next((party for party in parties if party.name and words.endswith(party.name)), None):
        bearers.insert(0, bearer)
        words = words.removesuffix(bearer.name).removesuffix("原告").removesuffix("被告").rstrip("、及與")
    return bearers


def _is_near(name: str, written: str) -> bool:
    slips = sum(a != b for a, b in zip(name, written, strict=False))
    return (
        "○" not in name + written[:3]
        and not is_mask(name)
        and (slips == 1 or (slips == 2 and sorted(name) == sorted(written[: len(name)])))
    )
