"""Whose sum it is: a named plaintiff's, each one's in a list, or everyone's."""

import re
from dataclasses import dataclass

from extractors.taiwan.figures import Figure
from extractors.taiwan.judgment import Judgment, Mention
from extractors.taiwan.parties import DEFENDANT, PLAINTIFF, VICTIM, Party
from extractors.text.rules import Rule

EACH = Rule(
    "each",
    r"各(?![種項節情該])|每[人位名一]|[均皆]|分別|依序|[1一]人",
    ["原告各請求", "每人100萬元"],
    ["及其他各種情形"],
)
JOINT = Rule("jointly", r"(?:共|共計|合計|總計|總額|共同請求)[^，。、]{0,10}$", ["請求精神慰撫金共"])
SEVERAL = Rule(
    "several plaintiffs", r"原告(?:等|[\d二三四五六七八九十兩]{1,2}[人位名])|[渠其伊彼]等", ["原告等", "原告2人"]
)
PART_OF = Rule(
    "heading of one plaintiff's part",
    rf"{PLAINTIFF}(?:[^，。；]{{0,12}}?部分|：|方面|(?:起訴)?主張)",
    ["原告🄰__部分："],
)
ANOTHERS = Rule(
    "claim of a defendant or of the dead",
    rf"(?:反訴原告|(?<![向對由與命、及於])(?<!請求)(?<!反訴)(?:被告{DEFENDANT}?|(?<!被告){DEFENDANT}|{VICTIM}))"
    r"(?:自|亦|所|應|另|則|本人|生前)*(?:得|可)?(?:向[^，。]{2,8})?請求[^。；]{0,30}$"
    rf"|(?:繼承|{VICTIM}(?:生前|本人)?之?(?:精神|慰撫|非財產))[^，。；]{{0,12}}$",
    ["反訴原告請求精神慰撫金", "認🄐__得請求之慰撫金以"],
    ["向被告請求精神慰撫金", "原告因🄐__死亡得請求"],
)
_LOOK_BACK = 2500
_NAMES_ANOTHER = re.compile(r"[之的](?:父|母|子|女|配偶|法定)")


@dataclass(frozen=True, slots=True)
class Owners:
    parties: tuple[Party, ...]
    is_sure: bool
    """The words that lead up to the sum name them, or say "each"."""
    is_joint: bool
    """One sum for all of them together."""


def owners_of(judgment: Judgment, figure: Figure, previous: tuple[Figure, Owners] | None) -> Owners | None:
    """None where the sum is no plaintiff's. `previous` is the figure before it, with its owners."""
    text = judgment.tagged
    start = figure.sentence[0]
    if ANOTHERS.search(text, max(figure.lead_start, figure.start - 60), figure.start):
        return None
    everyone = tuple(party for party in judgment.plaintiffs if party.is_person) or tuple(judgment.plaintiffs)
    if len(everyone) == 1:
        return Owners(everyone, is_sure=True, is_joint=False)
    mentions = _plaintiffs_in(judgment, start, figure.start)
    earlier = previous[1] if previous and previous[0].sentence == figure.sentence else None
    since = previous[0].end if previous and earlier else start
    fresh = [mention for mention in mentions if mention.start >= since]
    nearby = text[max(figure.lead_start, figure.start - 40) : figure.start]
    is_joint = JOINT.search(nearby) is not None and not EACH.search(nearby[-12:])
    if earlier and not fresh:
        return _repeated(figure, earlier, text)
    if fresh and text.startswith("其", fresh[-1].start):
        named = {party for mention in mentions if mention.named for party in mention.parties}
        return Owners(tuple(party for party in everyone if party not in named), is_sure=True, is_joint=is_joint)
    last_start = fresh[-1].start if fresh else start
    is_shared = bool(
        len(figure.values) > 1
        or EACH.search(text, max(last_start - 2, figure.start - 40, figure.lead_start), figure.start)
        or (fresh and SEVERAL.match(text, last_start))
    )
    if parties := _named_last(fresh or mentions, figure, text, is_shared=is_shared):
        return Owners(parties, is_sure=True, is_joint=is_joint)
    if earlier:
        return _repeated(figure, earlier, text)
    return _from_earlier_sentences(judgment, figure, everyone, is_shared=is_shared, is_joint=is_joint)


def _plaintiffs_in(judgment: Judgment, start: int, end: int) -> list[Mention]:
    return [
        mention
        for mention in judgment.mentions(start, end)
        if mention.role == "plaintiff" and not (mention.named and _NAMES_ANOTHER.match(judgment.tagged, mention.end))
    ]


def _repeated(figure: Figure, earlier: Owners, text: str) -> Owners:
    """`…請求200萬元過高，應以100萬元為適當`: the second sum is for the same people."""
    is_joint = earlier.is_joint and not EACH.search(text, figure.lead_start, figure.start)
    return Owners(
        earlier.parties, earlier.is_sure, is_joint or bool(JOINT.search(text, figure.lead_start, figure.start))
    )


def _named_last(mentions: list[Mention], figure: Figure, text: str, *, is_shared: bool) -> tuple[Party, ...]:
    """The last names in the sentence. A later 原告各 or 原告等 gathers all that the sentence has named."""
    named = [mention for mention in mentions if mention.named]
    if not named:
        return ()
    last = named[-1]
    gathered = tuple(dict.fromkeys(party for mention in named for party in mention.parties))
    if len(figure.values) > 1:
        fitting = [mention.parties for mention in named if len(mention.parties) == len(figure.values)]
        return fitting[-1] if fitting else gathered if len(gathered) == len(figure.values) or mentions[-1].named else ()
    if is_shared and not mentions[-1].named:
        return () if len(gathered) == 1 or last.end < figure.start - 80 else gathered
    if is_shared and len(last.parties) == 1 and re.search("各|每人", text[last.end : figure.start]):
        return gathered if len(gathered) > 1 else () if figure.start - last.end > 30 else last.parties
    return last.parties


def _from_earlier_sentences(
    judgment: Judgment, figure: Figure, everyone: tuple[Party, ...], *, is_shared: bool, is_joint: bool
) -> Owners:
    """A sum that names nobody belongs to the plaintiffs under whose heading it stands, else to all."""
    text = judgment.tagged
    start = max(judgment.section_at(figure.start).start, figure.start - _LOOK_BACK)
    named = [mention for mention in _plaintiffs_in(judgment, start, figure.sentence[0]) if mention.named]
    headed = [mention for mention in named if PART_OF.search(text, mention.end - 4, mention.end + 16)]
    if len(figure.values) > 1:
        fitting = [mention.parties for mention in named if len(mention.parties) == len(figure.values)]
        return Owners(fitting[-1] if fitting else everyone, is_sure=True, is_joint=False)
    if is_shared or is_joint:
        is_group = headed and len(headed[-1].parties) > 1 and figure.start - headed[-1].end < 300
        return Owners(headed[-1].parties if is_group else everyone, is_sure=bool(is_group), is_joint=is_joint)
    if named:
        is_close = figure.start - named[-1].end < 200
        return Owners((named if is_close or not headed else headed)[-1].parties, is_sure=False, is_joint=False)
    return Owners(everyone, is_sure=False, is_joint=False)
