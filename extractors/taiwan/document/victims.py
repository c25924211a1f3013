"""The dead, whom no caption lists."""

import re

from extractors.taiwan.document.names import GIVEN, NAME, leading_name
from extractors.taiwan.document.parties import MOST_PARTIES, Party
from extractors.text.rules import Rule

NAMED_VICTIM = Rule(
    "named victim",
    rf"(?:被害人|訴外人|死者|被繼承人|[之其](?:父親?|母親?|子|女兒?|配偶|[夫妻]))即?(?!被害人|訴外人)(?=(?P<name>{NAME}))",
    ["適有訴外人林遠岫騎乘機車", "原告之子林遠岫"],
    opens_with="被訴死之其",
)
POSSESSOR = Rule(
    "relative of",
    rf"[為係](?:被害人|訴外人)?(?!被|原告|死者|訴外|.?[人者]|未成年)(?P<name>(?:{GIVEN}){{2,4}})[之的](?:父|母|子|女|配偶|[夫妻]|[長次][子女男])",
    ["原告為林遠岫之母"],
)
_DIES = re.compile(r"[^。；]{0,40}?(?:死亡|不治|身亡|過世|致死|往生)|[之的](?:[喪殯]葬|父|母|子|女|配偶)")
_MOST_CANDIDATES = 40


def find_victims(tagged: str) -> list[Party]:
    """The people, other than parties, of whose death the text speaks again and again; the most spoken of first."""
    candidates = {match["name"] for rule in (NAMED_VICTIM, POSSESSOR) for match in rule.finditer(tagged)}
    names = {name for candidate in sorted(candidates)[:_MOST_CANDIDATES] if (name := leading_name(candidate, tagged))}
    deaths = {
        name: sum(bool(_DIES.match(tagged, m.end())) for m in re.finditer(re.escape(name), tagged)) for name in names
    }
    ranked = sorted((name for name in names if deaths[name]), key=lambda name: (-deaths[name], name))
    victims: list[str] = []
    for name in ranked:
        is_new = not any(name.startswith(other) or other.startswith(name) for other in victims)
        if is_new and (
            not victims
            or _died_with(name, victims[0], tagged)
            or (name + "死亡" in tagged and "被告" + name not in tagged and deaths[name] * 3 >= deaths[ranked[0]])
        ):
            victims.append(name)
    return [Party("victim", number, name) for number, name in enumerate(victims[:MOST_PARTIES], 1)]


def _died_with(name: str, victim: str, tagged: str) -> bool:
    pairs = (f"{name}、{victim}", f"{victim}、{name}")
    return any(pair + words in tagged for pair in pairs for words in ("死亡", "致死", "二人死亡", "二人致死"))
