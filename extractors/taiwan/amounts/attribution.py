"""Whose sum it is: a named plaintiff's, each one's in a list, or everyone's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from extractors.taiwan.amounts.sums import Figure
from extractors.taiwan.amounts.weights import Basis
from extractors.taiwan.document.judgment import Judgment, Mention
from extractors.taiwan.document.kinship import by_position
from extractors.taiwan.document.parties import DEFENDANT, PLAINTIFF, VICTIM, Party
from extractors.taiwan.document.relations import find_relations
from extractors.text.numerals import parse_int
from extractors.text.rules import Rule

EACH = Rule(
    "each",
    r"各(?![種項節情該])|每[人位名一]|[均皆]|分別|依序|[1一]人",
    ["原告各請求", "每人100萬元"],
    ["及其他各種情形"],
)
JOINT = Rule("jointly", r"(?:共|共計|合計|總計|總額|共同請求)[^，。、]{0,10}$", ["請求精神慰撫金共"])
SEVERAL = Rule("several plaintiffs", r"原告(?:等|[\d二三四五六七八九十兩]{1,2}[人位名])", ["原告等", "原告2人"])
PART_OF = Rule(
    "heading of one plaintiff's part",
    r"[^，。；]{0,12}?部分|：|方面|(?:起訴)?主張|所受[^，。]{0,4}損害",
    ["部分："],
)
ANOTHERS = Rule(
    "claim of a defendant or of the dead",
    rf"(?<![向對由與命、及於])(?<!請求)(?<!反訴)(?<!給付)(?:被告{DEFENDANT}?|(?<!被告){DEFENDANT}|{VICTIM})"
    r"(?:自|亦|所|應|另|則|本人|生前|主張|因此)*(?:[得可]?向[^，。]{2,8}|[得可](?:對[^，。]{2,8})?)?請求(?:(?!原告[🄰-🅉]?_*[得請])[^。；]){0,30}$"
    rf"|(?:繼承|受讓)[^，。；、）]{{0,12}}慰撫金[^，。；]{{0,6}}$|(?<![因就]){VICTIM}(?:生前|本人)?之?(?:精神|慰撫|非財產)[^，。；]{{0,12}}$"
    r"|(?:抵銷之|認原告應賠償)[^。]{0,16}$"
    rf"|{DEFENDANT}所受[^。]{{0,30}}認其請求[^。]{{0,12}}$",
    ["可得抵銷之慰撫金以", "認🄐__得請求之慰撫金以", "被告得向原告請求慰撫金"],
    ["向被告請求精神慰撫金", "原告因🄐__死亡得請求"],
    opens_with="被繼受抵認🄐-🄩🅐-🅩",
)
FOR_EACH_DEATH = Rule("for each of the dead", r"[就因][^，。]{1,30}、[^，。]{1,30}死亡", ["就配偶🄐__、長子🄑__死亡"])
SHARED_EQUALLY = Rule("shared equally", r"[，（]由?[^，。元]{0,8}(?:均分|平分)", ["，由原告3人均分", "（平分）"])
ALL_TOO_HIGH = Rule("all are too high", r"[^。；]{0,12}?[均皆][^。；]{0,4}過高", ["之慰撫金，均屬過高"])
_LOOK_BACK = 2500
_SAME_ITEM = 700
_NAMES = f"(?:(?:原告)?{PLAINTIFF}[、及與]?)++"
_PAYEES = re.compile(f"(?:之?(?:精神)?慰撫金)?予{_NAMES}|（{_NAMES}(?:部分)?）")
_THE_REST = re.compile("[，、；]其[餘他](?:[\\d二三四五六七八九兩]人)?[則亦]?(?:[各均]|每人)[^，；]{0,12}$")
_BY_KINSHIP = re.compile("(配偶|子女|父母|[父母]親)(?:部分|[每\\d二三四五六兩]人|[各均應則以為：])*$")
_EACH_GETS = re.compile("[^。\\d🄰-🅉]{0,16}?(?:各以|以各|以每人)|[×xX*＊]\\d{1,2}[人名位）]")
_CLAUSE_BREAK = re.compile("[，；]")
_HEADCOUNT = re.compile("(?:[伊渠其]等|原告等?)([\\d二兩三四五六七八九])人")
_COUNTERCLAIM_REACH = 1200
_OBJECT = re.compile(rf"[因顧護與見睹害為係養伴載]|[使致成對](?:原告)?{PLAINTIFF}[^，。]{{0,12}}(?:傷|癱|死)")
_ONE_LIST = re.compile("(?:（[^（）]{0,20}）)?(?:[、及與][^，；。\\d]{0,14}|，)")
_IS_KIN = re.compile("(?:則|均|分別|亦)*(?:[為係（]|[^，。]{0,8}?(?:[痛頓驟]失|喪[子女父母偶夫妻]|失[怙恃]))")
_OWN_SIDE = re.compile(f"(?<!反訴)原告|(?<!反訴被告){PLAINTIFF}|本訴")
_ONE_EACH = re.compile("各(?![種項節情該])|每人|分別")
_NAMES_ANOTHER = re.compile(r"[之的](?:父|母|子|女|配偶|法定)|死亡|間|配偶|子女|[父母]親")


@dataclass(frozen=True, slots=True)
class Attribution:
    """The plaintiffs whose sum a figure is, and how that is known."""

    parties: tuple[Party, ...]
    """Empty where the sum is no plaintiff's."""
    basis: Basis
    is_joint: bool = False
    """One sum for all of them together."""


Attributed = tuple[Figure, Attribution]


def attribute(judgment: Judgment, figures: Iterable[Figure]) -> Iterator[Attributed]:
    """The figures that are some plaintiff's. A sum that the court repeats is that of whoever pleaded it."""
    earlier: Attributed | None = None
    pleaded: dict[tuple[int | None, ...], set[Attribution]] = defaultdict(set)
    of_others: set[tuple[int | None, ...]] = set()
    groups: list[tuple[Party, ...]] = []
    for figure in figures:
        in_sentence = earlier if earlier and earlier[0].sentence == figure.sentence else None
        groups = groups if in_sentence else []
        if by_group := _by_group(judgment, figure, groups):
            earlier, groups = by_group[-1], []
            yield from by_group
            continue
        attribution = _attribution(judgment, figure, in_sentence)
        if in_sentence and attribution.parties == in_sentence[1].parties:
            groups = []  # the court has answered the claims so far
        elif attribution.basis == "named" and attribution.parties:
            groups.append(attribution.parties)
        if attribution.is_joint and in_sentence and not in_sentence[1].is_joint:
            continue  # the total of the shares just given
        if judgment.section_at(figure.start).voice == "plaintiff":
            pleaded[figure.values].add(replace(attribution, basis="inferred"))
        elif attribution.basis != "named" and attribution.parties and not in_sentence:
            attribution = _by_pleading(judgment, figure, attribution, pleaded[figure.values], earlier)
        if not attribution.parties and judgment.voice_at(figure.start) == "court":
            of_others.add(figure.values)
        elif figure.values in of_others and not _OWN_SIDE.search(judgment.modern, figure.lead_start, figure.start):
            attribution = replace(attribution, parties=())
        earlier = figure, attribution
        if attribution.parties:
            yield figure, attribution


def _by_group(judgment: Judgment, figure: Figure, groups: list[tuple[Party, ...]]) -> list[Attributed]:
    """`甲請求300萬元，乙、丙各請求200萬元，均屬過高，應減為…`: then comes a sum for each group, or one for all."""
    text, lead = judgment.modern, (figure.lead_start, figure.start)
    if len(groups) < 2 or text.find("過高", *lead) < 0 or any(found.named for found in _plaintiffs_in(judgment, *lead)):
        return []
    if len(figure.values) == len(groups):
        shares = zip(figure.values, groups, strict=True)
        return [(replace(figure, values=(value,)), Attribution(group, "named")) for value, group in shares]
    if len(figure.values) == 1 and ALL_TOO_HIGH.match(text, *lead):
        return [(figure, Attribution(tuple(dict.fromkeys(party for group in groups for party in group)), "named"))]
    return []


def is_for_each(text: str, figure: Figure) -> bool:
    return EACH.search(text, figure.lead_start, figure.start) is not None


def _by_pleading(
    judgment: Judgment, figure: Figure, guess: Attribution, pleaded: set[Attribution], earlier: Attributed | None
) -> Attribution:
    if len(pleaded) == 1:
        (pleader,) = pleaded
        if pleader.is_joint or (len(pleader.parties) == 1 and not is_for_each(judgment.modern, figure)):
            return pleader
    if earlier and guess.basis == "inferred" and figure.start - earlier[0].end < _SAME_ITEM:
        others = [mention for mention in _plaintiffs_in(judgment, earlier[0].end, figure.start) if mention.named]
        if not others and earlier[1].parties:
            return replace(earlier[1], basis="inferred")
    return guess


def _attribution(judgment: Judgment, figure: Figure, earlier: Attributed | None) -> Attribution:
    text = judgment.modern
    if ANOTHERS.search(text, max(figure.lead_start, figure.start - 200), figure.start):
        return Attribution((), "named")
    if _is_in_counterclaim(text, figure):
        return Attribution((), "inferred")
    everyone = judgment.human_plaintiffs
    if len(everyone) == 1 and not earlier:
        return Attribution(everyone, "named")
    if len(everyone) > 1 and (payees := _payees(judgment, figure) or _kin(judgment, figure)):
        return Attribution(payees, "named")
    mentions = _plaintiffs_in(judgment, figure.sentence[0], figure.start)
    fresh = [mention for mention in mentions if not earlier or mention.start >= earlier[0].end]
    if (fresh and text.startswith("其", fresh[-1].start)) or _THE_REST.search(text, figure.lead_start, figure.start):
        named = {party for mention in mentions if mention.named for party in mention.parties}
        if earlier and named >= set(everyone):  # the account of their grief named them all
            named = set(earlier[1].parties)
        return Attribution(tuple(party for party in everyone if party not in named), "named" if named else "everyone")
    if earlier and not fresh:
        in_sentence = _parties_in(mention for mention in mentions if mention.named)
        if len(earlier[1].parties) != len(figure.values) == len(in_sentence) > 1:
            return Attribution(in_sentence, "named")
        is_each = _ONE_EACH.search(text, figure.lead_start, figure.start) or _EACH_GETS.match(text, figure.end)
        if earlier[1].basis != "named" and is_each:
            return _from_earlier_text(judgment, figure, is_shared=True)
        return _repeated(text, figure, earlier[1])
    if len(everyone) == 1:
        return Attribution(everyone, "named")
    nearby = max(figure.lead_start, figure.start - 40)
    is_joint = bool(JOINT.search(text, nearby, figure.start)) and not EACH.search(text, figure.start - 12, figure.start)
    is_joint = is_joint or SHARED_EQUALLY.match(text, figure.end) is not None
    is_shared = bool(
        len(figure.values) > 1
        or EACH.search(text, max(fresh[-1].start - 4, nearby) if fresh else nearby, figure.start)
        or _EACH_GETS.match(text, figure.end)
        or (fresh and SEVERAL.match(text, fresh[-1].start))
    )
    headcount = _HEADCOUNT.search(text, nearby, figure.start)
    is_last = headcount and not any(mention.named and mention.start >= headcount.end() for mention in fresh)
    if headcount and is_last and parse_int(headcount[1]) == len(everyone) and len(figure.values) == 1:
        return Attribution(everyone, "named", is_joint)
    if parties := _named_last(text, figure, fresh, is_shared=is_shared):
        return Attribution(parties, "named", is_joint and len(parties) > 1)
    if earlier and not is_shared:
        return _repeated(text, figure, earlier[1])
    return replace(_from_earlier_text(judgment, figure, is_shared=is_shared or is_joint), is_joint=is_joint)


def _payees(judgment: Judgment, figure: Figure) -> tuple[Party, ...]:
    """`給付300萬元予原告甲`, or `300萬元（甲）`."""
    payees = _PAYEES.match(judgment.modern, figure.end)
    return judgment.named_in(payees[0]) if payees else ()


def _kin(judgment: Judgment, figure: Figure) -> tuple[Party, ...]:
    """`配偶300萬元、子女各200萬元`."""
    term = _BY_KINSHIP.search(judgment.modern, max(figure.lead_start, figure.start - 14), figure.start)
    if term is None or _plaintiffs_in(judgment, max(figure.lead_start, term.start() - 20), term.start()):
        return ()
    wanted = by_position(term[1], 1)
    relations = find_relations(judgment, people := judgment.human_plaintiffs)
    return tuple(party for party in people if party in relations and relations[party].value in wanted)


def _is_in_counterclaim(text: str, figure: Figure) -> bool:
    claimant = text.rfind("反訴原告", max(figure.start - _COUNTERCLAIM_REACH, 0), figure.start)
    return claimant >= 0 and not _OWN_SIDE.search(text, claimant + 4, figure.start)


def _plaintiffs_in(judgment: Judgment, start: int, end: int) -> list[Mention]:
    return [
        mention
        for mention in judgment.mentions(start, end)
        if mention.role == "plaintiff" and not (mention.named and _NAMES_ANOTHER.match(judgment.modern, mention.end))
    ]


def _repeated(text: str, figure: Figure, earlier: Attribution) -> Attribution:
    """`…請求200萬元過高，應以100萬元為適當`: the second sum is for the same people."""
    stays_joint = earlier.is_joint and not is_for_each(text, figure)
    return replace(earlier, is_joint=stays_joint or JOINT.search(text, figure.lead_start, figure.start) is not None)


def _named_last(text: str, figure: Figure, mentions: list[Mention], *, is_shared: bool) -> tuple[Party, ...]:
    """Those named in the sum's own clause, else the sentence's last subject."""
    named = [mention for mention in mentions if mention.named]
    if not named:
        return ()
    if len(figure.values) > 1:
        if len(named[-1].parties) == 1 and FOR_EACH_DEATH.match(text, named[-1].end, figure.start):
            return named[-1].parties
        fitting = [mention.parties for mention in named if len(mention.parties) == len(figure.values)]
        gathered = _parties_in(named)
        return fitting[-1] if fitting else gathered if len(gathered) == len(figure.values) or mentions[-1].named else ()
    if is_shared and not mentions[-1].named:
        last = named[-1]
        is_counted = text[mentions[-1].end - 1] in "人位名"
        return last.parties if len(last.parties) > 1 and figure.start - last.end < 80 and not is_counted else ()
    if not _CLAUSE_BREAK.search(text, named[-1].end, figure.start):
        joined = [named.pop()]
        while is_shared and named and _ONE_LIST.fullmatch(text, named[-1].end, joined[0].start):
            joined.insert(0, named.pop())
        if is_shared and named and text.endswith(("並與", "且與"), 0, joined[0].start):
            joined.insert(0, named[-1])
        return _parties_in(joined)
    subjects = _subjects(text, named)
    if not (is_shared and _ONE_EACH.search(text, subjects[-1].end, figure.start)):
        return subjects[-1].parties
    # `甲為配偶，乙、丙為子女，各請求…`: 各 gathers all whom the sentence has just introduced.
    introduced = [mention for mention in subjects if mention.start >= figure.lead_start]
    kin = _parties_in(mention for mention in introduced if _IS_KIN.match(text, mention.end))
    item_start = text.rfind("；", figure.sentence[0], figure.start)
    groups = [mention.parties for mention in subjects if len(mention.parties) > 1 and mention.start > item_start]
    several = [parties for parties in (kin, groups[-1] if groups else (), _parties_in(introduced)) if len(parties) > 1]
    return several[0] if several else ()


def _subjects(text: str, named: list[Mention]) -> list[Mention]:
    """The mentions that open a clause, if any do."""
    return [mention for mention in named if not _OBJECT.match(text, mention.start - 1)] or named


def _parties_in(mentions: Iterable[Mention]) -> tuple[Party, ...]:
    return tuple(dict.fromkeys(party for mention in mentions for party in mention.parties))


def _from_earlier_text(judgment: Judgment, figure: Figure, *, is_shared: bool) -> Attribution:
    """A sum that names nobody belongs to the plaintiffs under whose heading it stands, else to all."""
    start = max(judgment.section_at(figure.start).start, figure.start - _LOOK_BACK)
    named = [mention for mention in _plaintiffs_in(judgment, start, figure.sentence[0]) if mention.named]
    headed = [mention for mention in named if PART_OF.match(judgment.modern, mention.end)]
    if len(figure.values) > 1:
        fitting = [mention.parties for mention in named if len(mention.parties) == len(figure.values)]
        return Attribution(fitting[-1] if fitting else judgment.human_plaintiffs, "named")
    if is_shared:
        if headed and len(headed[-1].parties) > 1 and figure.start - headed[-1].end < 300:
            return Attribution(headed[-1].parties, "inferred")
        return Attribution(judgment.human_plaintiffs, "each")
    if named:
        candidates = headed if headed and figure.start - named[-1].end >= 200 else _subjects(judgment.modern, named)
        return Attribution(candidates[-1].parties, "inferred")
    return Attribution(judgment.human_plaintiffs, "everyone")
