"""What each plaintiff is to the victim."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from extractors.taiwan.claimant import Relation
from extractors.taiwan.judgment import Judgment
from extractors.taiwan.parties import PLAINTIFF, VICTIM, Party
from extractors.text.rules import Finding, Rule

_TERMS: dict[Relation, str] = {
    "other": "(?:外?祖[父母]+|外?孫[子女]*|[胞親]?(?:兄弟姊妹|兄弟姐妹|兄弟|姊妹|姐妹|[兄弟姊姐妹哥]{1,2}長?)|媳婦?|女婿|同居人|[男女]友|未婚[夫妻]|手足)",
    "parent": "(?:父母親?|雙親|[生養]?[父母]親?|爸爸|媽媽)",
    "spouse": "(?:配偶|丈?夫|妻子?|先生|太太)",
    "child": "(?:(?:未成年|成年|親生|婚生|唯一)之?)?(?:子女|兒女|[長次三四五么幼獨養愛]生?[子女男]|兒子|女兒|[子女])",
}
_TERM = f"(?:{'|'.join(_TERMS.values())})"
_TERM_LIST = rf"(?P<terms>{_TERM}(?:[、及與和暨]?或?{_TERM}){{0,25}})"
_WHO = (
    rf"(?P<who>(?:(?:原告)?{PLAINTIFF}(?:[、及與和]?(?:原告)?{PLAINTIFF}){{0,25}}+|(?:其[餘他])?原告|[伊渠其]等|其餘|伊)"
    r"(?:等?[\d二三四五六七八九兩]人|等人?)?)"
)
_WHO_OPENERS = "原其伊渠🄰-🅉"
_DEAD_OPENERS = "被死其🄐-🄩"
_ASIDE = r"(?:（[^（）]{0,40}）)?"
_IS = r"(?:主張|陳稱|[伊其渠]等?|分別|依序|[均皆則各亦乃既身])*+(?:為為?|係|是|即|乃|分屬|基於)"
_ONE_DEAD = rf"(?:(?:本件|系爭事故)?(?:被害人|訴外人|死者|被繼承人|亡者)即?){{0,3}}(?:{VICTIM}|(?<=[人者])[^，。；、之的🄰-🅩]{{0,4}}?|其|(?<=基於))"
_DEAD = f"{_ONE_DEAD}(?:[、及與]{_ONE_DEAD})?"
_INVERSE: dict[Relation, Relation] = {"parent": "child", "child": "parent", "spouse": "spouse", "other": "other"}

IS_RELATIVE = Rule(
    "plaintiff is the victim's relative",
    rf"{_WHO}{_ASIDE}(?:（?{_IS}|（){_DEAD}{_ASIDE}[之的]?{_TERM_LIST}",
    ["原告🄰__、🄱__分別為🄐__之配偶、子女", "原告為被害人之母"],
    ["原告🄰__為🄱__之母"],
    opens_with=_WHO_OPENERS,
)
RELATIVE_NAMED = Rule(
    "victim's relative, by name",
    rf"(?:{VICTIM}|被害人|死者|其(?=.{{1,2}}即))[之的]?{_TERM_LIST}(?:即|為|係)?{_WHO}",
    ["🄐__之母即原告🄰__"],
    opens_with=_DEAD_OPENERS,
)
VICTIM_IS = Rule(
    "victim is the plaintiff's relative",
    rf"(?:{VICTIM}|被害人|死者){_ASIDE}（?則?[為係是即]{_WHO}[之的]?{_TERM_LIST}",
    ["🄐__為原告🄰__之子"],
    opens_with=_DEAD_OPENERS,
)
VICTIM_NAMED = Rule(
    "plaintiff's relative, by name",
    rf"{_WHO}[之的]?{_TERM_LIST}即?(?:被害人|訴外人|死者|{VICTIM})",
    ["原告之子即被害人🄐__"],
    opens_with=_WHO_OPENERS,
)
THEIR_RELATIVE = Rule(
    "plaintiff's relative",
    rf"{_WHO}{_ASIDE}[之的]?{_TERM_LIST}",
    ["🄐__為原告🄰__之夫、原告🄱__之父"],
    opens_with=_WHO_OPENERS,
)
MARRIED = Rule(
    "married to the victim",
    rf"{_WHO}與(?:被害人|訴外人|{VICTIM})+[^，。]{{0,14}}?(?P<terms>夫|配偶|結[婚褵縭髮])",
    ["原告🄰__與🄐__結褵多年"],
    opens_with=_WHO_OPENERS,
)
BEREAVED = Rule(
    "bereavement",
    r"(?:喪|[痛頓驟遽]失|失去)(?:摯愛之?|至親之?)?"
    r"(?:(?P<parent>[愛獨]?[子女兒](?!女))|(?P<child>慈?[父母])|(?P<spouse>偶|愛?[夫妻]|配偶|丈夫|[老伴]伴?侶?(?<!老)))"
    r"|(?P<grey>白髮人?送黑髮)|(?P<orphan>失[怙恃]|[父母]喪)",
    ["喪子之痛", "痛失愛妻", "白髮人送黑髮人"],
    ["喪葬費用"],
    opens_with="喪痛頓驟遽失白父母",
)
_ONE_TERM = re.compile("|".join(f"(?P<{relation}>{pattern})" for relation, pattern in _TERMS.items()))
_SEEN_FROM_PLAINTIFF = (VICTIM_IS, VICTIM_NAMED, THEIR_RELATIVE)
_CHAIN_BEFORE = re.compile(
    rf"(?:{VICTIM}|被害人|死者)(?:之身分)?（?則?[為係是即][^。]{{2,60}}[、，；及與](?:亦?[為係])?$"
)
_CHAIN_AFTER = re.compile(
    rf"(?:[、，；及][^。，]{{2,60}}?[之的]{_TERM})?即?(?:被害人|訴外人)?{VICTIM}|[^。]{{0,6}}?(?:死亡|身亡|過世|（歿）)"
)
_STATED = 2.0
_MOST: dict[Relation, int] = {"spouse": 1, "parent": 2}
"""For each victim. Weak signs that give more are dropped."""
_IN_ORDER = re.compile("分別|依序")
_WEIGHTS = {IS_RELATIVE: 3.0, RELATIVE_NAMED: 3.0, VICTIM_IS: 3.0, VICTIM_NAMED: 3.0, MARRIED: 2.0, THEIR_RELATIVE: 2.0}


def find_relations(
    judgment: Judgment, claimants: Sequence[Party], injured: Collection[Party] = ()
) -> dict[Party, Finding[Relation]]:
    """The best-attested relation of each plaintiff to the dead or the `injured`. A bare 原告 means the claimants."""
    text = judgment.tagged
    for party in injured:
        text = text.replace("原告" + party.tag, "🄐__").replace(party.tag, "🄐")
    votes: dict[Party, dict[Relation, float]] = defaultdict(lambda: defaultdict(float))
    best: dict[tuple[Party, Relation], tuple[float, Finding[Relation]]] = {}
    for party, weight, finding in _statements(judgment, text, claimants):
        votes[party][finding.value] += weight
        if weight > best.get((party, finding.value), (0, None))[0]:
            best[party, finding.value] = weight, finding
    ranked = {
        party: best[party, max(tally, key=lambda relation: (best[party, relation][0], tally[relation]))]
        for party, tally in votes.items()
    }
    counts = Counter(finding.value for _, finding in ranked.values())
    most = {relation: count * max(len(judgment.victims), len(injured), 1) for relation, count in _MOST.items()}
    return {
        party: finding
        for party, (weight, finding) in ranked.items()
        if weight >= _STATED or counts[finding.value] <= most.get(finding.value, len(ranked))
    }


def _statements(
    judgment: Judgment, text: str, claimants: Sequence[Party]
) -> Iterator[tuple[Party, float, Finding[Relation]]]:
    for rule, weight in _WEIGHTS.items():
        for match in rule.finditer(text):
            if not _is_of_the_dead(judgment, text, rule, match):
                continue
            mention = next(judgment.mentions(*match.span("who")), None)
            named = mention.parties if mention and mention.named else ()
            parties = named or claimants
            relations = ["spouse"] if rule is MARRIED else _by_position(match["terms"], len(parties))
            is_sure = named or len(parties) == 1
            if is_sure or (rule is not MARRIED and (len(set(relations)) == 1 or _IN_ORDER.search(match[0]))):
                for party, relation in zip(parties, relations, strict=False):
                    stated = _INVERSE[relation] if rule in _SEEN_FROM_PLAINTIFF else relation
                    yield party, weight if is_sure else 1.5, rule.finding(stated, match)
    yield from _bereavements(judgment, claimants)


def _bereavements(judgment: Judgment, claimants: Sequence[Party]) -> Iterator[tuple[Party, float, Finding[Relation]]]:
    """喪子之痛 and the like. Those of a bare 原告 count only if they all agree."""
    of_everyone: dict[Relation, Finding[Relation]] = {}
    for match in BEREAVED.finditer(judgment.tagged):
        start = max(judgment.sentence_at(match.start())[0], match.start() - 200)
        mentions = [mention for mention in judgment.mentions(start, match.start()) if mention.role == "plaintiff"]
        felt: Relation = "spouse" if match["spouse"] else "parent" if match["parent"] or match["grey"] else "child"
        if mentions and mentions[-1].named:
            yield from ((party, 1.0, BEREAVED.finding(felt, match)) for party in mentions[-1].parties)
        else:
            of_everyone.setdefault(felt, BEREAVED.finding(felt, match))
    if len(of_everyone) == 1:
        yield from ((party, 0.5, finding) for party in claimants for finding in of_everyone.values())


def _is_of_the_dead(judgment: Judgment, text: str, rule: Rule, match: re.Match[str]) -> bool:
    """`其配偶即原告` may be another plaintiff's. `原告🄱之父` must be a link in a chain that holds the victim."""
    if rule is RELATIVE_NAMED and match[0][0] == "其":
        return text.find("扶養", *judgment.sentence_at(match.start())) < 0
    if rule is THEIR_RELATIVE:
        before = _CHAIN_BEFORE.search(text, max(match.start() - 80, 0), match.start())
        return bool(before or _CHAIN_AFTER.match(text, match.end()))
    return True


def _by_position(terms: str, people: int) -> list[Relation]:
    """A relation for each of `people`: `配偶、子女` over four of them is a spouse and three children."""
    written = [(match[0], relation) for match in _ONE_TERM.finditer(terms) for relation in _TERMS if match[relation]]
    relations = [relation for _, relation in written]
    if len(set(relations)) == 1:
        return relations[:1] * people
    if "或" in terms:
        return []
    if len(written) == people:
        return relations
    counts = [2 if term.startswith(("父母", "雙親")) else 1 for term, _ in written]
    spare = people - sum(counts)
    elastic = [place for place, relation in enumerate(relations) if relation == "child"]
    elastic = elastic or [place for place, relation in enumerate(relations) if relation == "other"]
    if spare < 0 or (spare and not elastic):
        return []
    if spare:
        counts[elastic[-1]] += spare
    return [relation for relation, count in zip(relations, counts, strict=True) for _ in range(count)]
