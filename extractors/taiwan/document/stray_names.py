"""Real names that the court's masking missed, because a line broke them: elsewhere their bearers are 甲○○."""

import re
from itertools import islice

from extractors.taiwan.document.names import GIVEN, SURNAMES, is_mask, may_open_a_name
from extractors.taiwan.document.parties import PLAINTIFF, TAG, Party
from extractors.text.cleaning import Cleaned
from extractors.text.rules import Rule

STRAY_NAME = Rule(
    "name among masks",
    rf"(?:原告|{PLAINTIFF}、)(?=(?P<name>[{SURNAMES}]{GIVEN}{{2,3}}))",
    ["原告林霽荷", "🄰__、方硯舟"],
    opens_with="原🄰-🅉",
)
_LIST_BEFORE = re.compile(rf"(?:{PLAINTIFF}[、及與](?:原告)?)++$")
_LIST_AFTER = re.compile(rf"(?:[、及與](?:原告)?{PLAINTIFF})*+")
_NEARBY = (0, 80, 250)
_SAME_WORDS = 7
_MOST_NAMES = 30


def find_stray_names(tagged: str, cleaned: Cleaned, plaintiffs: list[Party]) -> dict[str, Party]:
    """Whose each such name is, where only one plaintiff fits."""
    masked = [party for party in plaintiffs if party.name.endswith("○") and is_mask(party.name)]
    found: dict[str, Party] = {}
    for match in islice(STRAY_NAME.finditer(tagged), _MOST_NAMES) if len(masked) > 1 else ():
        start, written = match.start("name"), match["name"]
        fitting = [party for party in masked if len(party.name) <= len(written) and party not in found.values()]
        if written[1] in SURNAMES:  # a wife may bear two surnames
            fitting = [party for party in fitting if len(party.name) == 4] or fitting
        else:
            fitting = [party for party in fitting if len(party.name) == 3]
        is_broken = any(cleaned.starts_line(start + inside) for inside in range(1, len(written)))
        is_new = may_open_a_name(written) and not written.startswith(tuple(found))
        if is_broken and is_new and (party := _bearer(tagged, start, fitting)):
            found[written[: len(party.name)]] = party
    return found


def _bearer(tagged: str, start: int, fitting: list[Party]) -> Party | None:
    """The one of whom the same words are said elsewhere, else the only one who is not named beside it."""
    if not fitting:
        return None
    end = start + len(fitting[0].name)
    before, after = _LIST_BEFORE.search(tagged, max(start - 160, 0), start), _LIST_AFTER.match(tagged, end)
    listed = TAG.findall(tagged, before.start() if before else start, after.end() if after else end)
    fitting = [party for party in fitting if party.tag not in listed]
    words = tagged[end : end + _SAME_WORDS]
    echoed = [party for party in fitting if party.tag.ljust(len(party.name), "_") + words in tagged]
    if len(echoed) == 1:
        return echoed[0]
    for reach in _NEARBY if listed else _NEARBY[:1]:
        absent = [party for party in fitting if party.tag not in tagged[max(start - reach, 0) : end + reach]]
        if len(absent) == 1:
            return absent[0]
    return None
