"""What each plaintiff is to the victim."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from extractors.taiwan.document.claimant import Relation
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.kinship import (
    INVERSE,
    TERM,
    TERM_LIST,
    assign_relations,
    by_position,
    with_distant_kin_as_one,
)
from extractors.taiwan.document.names import GIVEN
from extractors.taiwan.document.parties import PLAINTIFF, VICTIM, Party
from extractors.text.rules import Finding, Rule

_Reading = tuple[Party, float, Finding[Relation]]
"""Whose relation it is, and the weight of the wording."""

_NAMES = rf"(?:原告)?{PLAINTIFF}(?:[、及與和]?(?:原告)?{PLAINTIFF}){{0,25}}+"
_WHO = rf"(?P<who>(?:{_NAMES}|(?:其[餘他])?原告|[伊渠其]等|其餘|伊)(?:等?[\d二三四五六七八九兩]人|等人?)?)"
_WHO_OPENERS = "原其伊渠🄰-🅉"
_DEAD_OPENERS = "被死其🄐-🄩"
_ASIDE = r"(?:（[^（）]{0,40}）)?"
_IS = r"(?:主張|陳稱|[伊其渠]等?|分?別|依序|[均皆則各亦既身雖])*+(?:為為?|係|是|即|乃|分屬|基於|作為|(?<=分別))"
_TITLE = "(?:本件|系爭|事故|車禍|直接|去世|死亡|已故|之|被害人|訴外人|死者|被繼承人|亡者|即)"
_LETTER = "[甲乙丙丁戊己庚辛]"
"""One that is no party's tag stands for the dead."""
_ONE_DEAD = rf"{_TITLE}{{0,5}}(?:{VICTIM}|{_LETTER}(?=之)|(?<=[人者])[^，。；、之的🄰-🅩]{{0,4}}?|其|渠等|(?<=基於))"
_OTHER_PARENT = rf"(?:(?:原告)?{PLAINTIFF}|前[妻夫])"
_COUPLE = (
    rf"(?:{_OTHER_PARENT}[與及]{_TITLE}?{VICTIM}|{VICTIM}[與及]{_OTHER_PARENT}|[其渠]?等?[2二兩]人)"
    r"(?=所生|之[^，。]{0,5}[子女])"
)
_DEAD = f"(?:{_COUPLE}|{_ONE_DEAD}(?:[、及與]{_ONE_DEAD})?)"
_THE_DEAD = rf"(?:{VICTIM}|(?:被害人|死者)(?:(?:{GIVEN}){{2,3}}(?=（))?|(?<=[張，。㈠-㈩]){_LETTER})"
_WAS = "(?:生前|分別|則){0,2}[為係是即乃]"

IS_RELATIVE = Rule(
    "plaintiff is the victim's relative",
    rf"{_WHO}{_ASIDE}(?:[（，]?{_IS}|（){_DEAD}{_ASIDE}(?:所生)?[之的]?(?:(?:法定)?繼承人即)?{TERM_LIST}",
    ["原告🄰__、🄱__分別為🄐__之配偶、子女", "原告為被害人之母", "原告🄱__為🄐__與前妻所生之子"],
    ["原告🄰__為🄱__之母"],
    opens_with=_WHO_OPENERS,
)
AND_IS_RELATIVE = Rule(
    "and is the victim's relative",
    rf"，[又且並]?{_IS}{_DEAD}{_ASIDE}[之的]{TERM_LIST}",
    ["原告🄰__為00年生，其為🄐__之父"],
)
IS_SIMPLY = Rule(
    "plaintiff is a relative",
    rf"{_WHO}(?:{_IS}|（即?|以){TERM_LIST}(?=[，、；。）]|之?身[分份])",
    ["原告🄰__（配偶）", "原告🄰__以配偶身分", "原告🄱__、🄲__為子女，"],
    ["原告🄰__為子女支出"],
    opens_with=_WHO_OPENERS,
)
TERM_FIRST = Rule(
    "relative, by name",
    rf"(?<=[，、；：及與即為有])(?P<terms>配偶|子女|[父母]親|[長次][子女男])[即為（]?{_WHO}",
    ["、子女即原告🄱__"],
    opens_with="配子父母長次",
)
RELATIVE_NAMED = Rule(
    "victim's relative, by name",
    rf"(?:{VICTIM}|被害人|死者|其(?=.{{1,2}}即))[之的]?{TERM_LIST}[即為係（]?{_WHO}",
    ["🄐__之母即原告🄰__"],
    opens_with=_DEAD_OPENERS,
)
VICTIM_IS = Rule(
    "victim is the plaintiff's relative",
    rf"{_THE_DEAD}{_ASIDE}（?{_WAS}{_WHO}[之的]?{TERM_LIST}",
    ["🄐__為原告🄰__之子", "🄐__生前係原告🄰__之夫", "被害人石小雨（為原告🄰__之女）"],
    opens_with=_DEAD_OPENERS + _LETTER[1:-1],
)
VICTIM_NAMED = Rule(
    "plaintiff's relative, by name",
    rf"{_WHO}[之的]?(?:被繼承人即)?{TERM_LIST}即?(?:被害人|訴外人|死者|{VICTIM})",
    ["原告之子即被害人🄐__"],
    opens_with=_WHO_OPENERS,
)
THEIR_RELATIVE = Rule(
    "plaintiff's relative",
    rf"{_WHO}{_ASIDE}[之的]?{TERM_LIST}",
    ["🄐__為原告🄰__之夫、原告🄱__之父"],
    opens_with=_WHO_OPENERS,
)
MARRIED = Rule(
    "married to the victim",
    rf"{_WHO}與(?:被害人|訴外人|{VICTIM})+[^，。]{{0,14}}?(?P<terms>夫|配偶|結[婚褵縭髮])",
    ["原告🄰__與🄐__結褵多年"],
    opens_with=_WHO_OPENERS,
)
WEDDED = Rule(
    "the victim married",
    rf"{VICTIM}(?:生前)?與{_WHO}[^，。]{{0,14}}?(?P<terms>夫[妻婦]|配偶|結[婚褵縭髮])",
    ["🄐__與原告🄰__為夫妻"],
)
_BOND = r"[^，。]{0,6}?(?P<terms>同居(?![住共])|[兄姊姐][弟妹]|孫|婆媳|翁[婿媳]|[叔姑]姪|情侶|交往)"
BONDED = Rule(
    "partner or distant kin of the victim",
    rf"(?P<who>(?:原告)?{PLAINTIFF}|原告)與(?:被害人|訴外人)?{VICTIM}{_BOND}",
    [
        "原告🄰__與🄐__同居多年",
        "原告與被害人🄐__為兄弟",
        "🄰__與🄐__係翁婿",
        *(f"🄰__與🄐__為{bond}" for bond in ("叔姪", "祖孫", "婆媳", "情侶", "交往中")),
    ],
    ["原告🄰__與🄐__同居共財"],
    opens_with="原🄰-🅉",
)
BORN = Rule(
    "born of the victim's marriage",
    rf"(?P<terms>[育生]有)[^，。；🄐-🅩]{{0,8}}?(?=(?:原告)?{PLAINTIFF}){_WHO}",
    ["婚後育有原告🄱__、🄲__"],
    opens_with="育生",
)
SUPPORTED = Rule(
    "owed support by the victim",
    rf"(?:{VICTIM}|被害人|死者)(?:生前|依法)?對於?其{TERM_LIST}即?{_WHO}",
    ["🄐__對其母🄰__負有扶養義務"],
    opens_with=_DEAD_OPENERS,
)
BEREAVED = Rule(
    "bereavement",
    r"(?:喪|[痛頓驟遽]失|失去)(?:摯愛之?|至親之?)?"
    r"(?:(?P<parent>[愛獨]?[子女兒](?!女))|(?P<child>慈?[父母])|(?P<spouse>偶|愛?[夫妻]|配偶|丈夫|[老伴]伴?侶?(?<!老)))"
    r"|(?P<grey>白髮人?送黑髮)|(?P<orphan>失[怙恃]|[父母]喪|子欲養|[身為]為?人子|因其?[父母]親?(?:死亡|過世|驟逝|離世))",
    ["喪子之痛", "痛失愛妻", "白髮人送黑髮人"],
    ["喪葬費用"],
    opens_with="喪痛頓驟遽失白父母子身為因",
)
_SEEN_FROM_PLAINTIFF = (VICTIM_IS, VICTIM_NAMED, THEIR_RELATIVE)
_CHAIN_BEFORE = re.compile(
    rf"(?:{VICTIM}|被害人|死者)(?:之身分)?(?:（?{_WAS}[^。]{{2,60}}[、，；及與](?:亦?[為係])?|（(?:[^。）]{{2,60}}[、，；])?)$"
)
_CHAIN_AFTER = re.compile(
    rf"(?:[、，；及][^。，]{{2,60}}?[之的]{TERM})?即?(?:被害人|訴外人)?{VICTIM}|[^。]{{0,6}}?(?:死亡|身亡|過世|（歿）)"
)
_STATED, _OF_A_BARE_PLAINTIFF, _GRIEF_OF_ONE, _GRIEF_OF_ALL = 2.0, 1.5, 1.0, 0.5
_MOST: dict[Relation, int] = {"spouse": 1, "parent": 2}
"""For each victim. Weak signs that give more are dropped."""
_IN_ORDER = re.compile("分別|依序")
_EXPLICIT_WEIGHTS = {IS_RELATIVE: 3.0, RELATIVE_NAMED: 3.0, VICTIM_IS: 3.0, VICTIM_NAMED: 3.0}
_IMPLICIT_WEIGHTS = dict.fromkeys((MARRIED, WEDDED, SUPPORTED, THEIR_RELATIVE), _STATED)
_IMPLICIT_WEIGHTS |= {IS_SIMPLY: 1.8, AND_IS_RELATIVE: 1.8, BONDED: 1.6, BORN: 1.2, TERM_FIRST: 1.2}
_IMPLIES: dict[Rule, Relation] = {MARRIED: "spouse", WEDDED: "spouse", BORN: "child", BONDED: "other"}
_BOTH_SIDES = re.compile("基於[^，。]{0,8}[父母]、?[子女]")
"""`基於父母子女關係` names a bond, not who is which."""
_A_MARRIAGE = re.compile(f"{VICTIM}[^。]{{0,20}}(?:配偶|[夫妻]|結[婚褵縭])[^。]{{0,30}}$")


def find_relations(
    judgment: Judgment, claimants: Sequence[Party], injured: Collection[Party] = ()
) -> dict[Party, Finding[Relation]]:
    """The best-attested relation of each plaintiff to the dead or the `injured`. A bare 原告 means the claimants."""
    text = _kinship_text(judgment)
    for party in injured:
        text = text.replace("原告" + party.tag, "🄐__").replace(party.tag, "🄐")
    readings = list(_readings(judgment, text, claimants, _EXPLICIT_WEIGHTS))
    if set(claimants) - {party for party, weight, _ in readings if weight >= _STATED}:
        readings += [*_readings(judgment, text, claimants, _IMPLICIT_WEIGHTS), *_bereavements(judgment, claimants)]
    found = _best_attested(readings, max(len(judgment.victims), len(injured), 1))
    if set(claimants) <= found.keys():
        return found
    known = {party: finding.value for party, finding in found.items()}
    for match in IS_RELATIVE.finditer(text):
        relations = _relations(IS_RELATIVE, match, len(claimants))
        if len(set(relations)) > 1 and not judgment.named_in(match["who"]):
            assigned = assign_relations(relations, claimants, known, in_order=_IN_ORDER.search(match[0]) is not None)
            found = {party: IS_RELATIVE.finding(relation, match) for party, relation in assigned.items()} | found
    return found


@lru_cache(maxsize=1)  # several stages ask for the relations in one judgment
def _kinship_text(judgment: Judgment) -> str:
    return with_distant_kin_as_one(judgment.modern)


def _best_attested(readings: list[_Reading], victims: int) -> dict[Party, Finding[Relation]]:
    support: dict[tuple[Party, Relation], float] = defaultdict(float)
    for party, weight, finding in readings:
        support[party, finding.value] += weight
    best: dict[Party, tuple[float, Finding[Relation]]] = {}
    for party, weight, finding in sorted(readings, key=lambda said: (-said[1], -support[said[0], said[2].value])):
        best.setdefault(party, (weight, finding))
    counts = Counter(finding.value for _, finding in best.values())
    return {
        party: finding
        for party, (weight, finding) in best.items()
        if weight >= _STATED or counts[finding.value] <= victims * _MOST.get(finding.value, len(best))
    }


def _readings(
    judgment: Judgment, text: str, claimants: Sequence[Party], weights: dict[Rule, float]
) -> Iterator[_Reading]:
    for rule, weight in weights.items():
        for match in rule.finditer(text):
            if not _is_of_the_dead(judgment, text, rule, match):
                continue
            named = _subject(judgment, match.start()) if rule is AND_IS_RELATIVE else _named(judgment, match)
            parties = named or claimants
            is_sure = bool(named) or len(parties) == 1
            relations = _relations(rule, match, len(parties))
            fits_all = rule is not AND_IS_RELATIVE and len(set(relations)) == 1 and "spouse" not in relations
            if is_sure or fits_all:
                for party, relation in zip(parties, relations, strict=False):
                    stated = INVERSE[relation] if rule in _SEEN_FROM_PLAINTIFF else relation
                    yield party, weight if is_sure else _OF_A_BARE_PLAINTIFF, rule.finding(stated, match)


def _relations(rule: Rule, match: re.Match[str], people: int) -> list[Relation]:
    if rule in _IMPLIES:
        return [_IMPLIES[rule]] * (people if rule is BORN else 1)
    return [] if _BOTH_SIDES.search(match[0]) else by_position(match["terms"], people)


def _named(judgment: Judgment, match: re.Match[str]) -> tuple[Party, ...]:
    if match["who"].startswith(("伊", "渠", "其等")):
        return _subject(judgment, match.start())
    mention = next(judgment.mentions(*match.span("who")), None)
    return mention.parties if mention and mention.named else ()


def _subject(judgment: Judgment, offset: int) -> tuple[Party, ...]:
    """The plaintiffs whom the sentence has last named, unless a bare 原告 has followed."""
    start = max(judgment.sentence_at(offset)[0], offset - 200)
    mentions = [mention for mention in judgment.mentions(start, offset) if mention.role == "plaintiff"]
    return mentions[-1].parties if mentions and mentions[-1].named else ()


def _bereavements(judgment: Judgment, claimants: Sequence[Party]) -> Iterator[_Reading]:
    """喪子之痛 and the like. Those of a bare 原告 count only if they all agree."""
    of_everyone: dict[Relation, Finding[Relation]] = {}
    for match in BEREAVED.finditer(judgment.modern):
        felt: Relation = "spouse" if match["spouse"] else "parent" if match["parent"] or match["grey"] else "child"
        if named := _subject(judgment, match.start()):
            yield from ((party, _GRIEF_OF_ONE, BEREAVED.finding(felt, match)) for party in named)
        else:
            of_everyone.setdefault(felt, BEREAVED.finding(felt, match))
    if len(of_everyone) == 1:
        yield from ((party, _GRIEF_OF_ALL, finding) for party in claimants for finding in of_everyone.values())


def _is_of_the_dead(judgment: Judgment, text: str, rule: Rule, match: re.Match[str]) -> bool:
    """`其配偶即原告` may be another plaintiff's. `原告🄱之父` must be a link in a chain that holds the victim."""
    if rule is TERM_FIRST or (rule is RELATIVE_NAMED and match[0][0] == "其"):
        return text.find("扶養", *judgment.sentence_at(match.start())) < 0
    if rule is BORN:
        return _A_MARRIAGE.search(text, max(match.start() - 60, 0), match.start()) is not None
    if rule is THEIR_RELATIVE:
        before = _CHAIN_BEFORE.search(text, max(match.start() - 80, 0), match.start())
        return bool(before or _CHAIN_AFTER.match(text, match.end()))
    return True
