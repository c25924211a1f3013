"""Which side of an appeal sued, and the judgment as it would read if it called them plaintiff and defendant."""

import re
from collections import Counter

from extractors.taiwan.case_numbers import plain
from extractors.text.rules import Rule, spaced

_OPENING_CHARACTERS = 12_000
_PARTY = r"(?<![被帶])(?:附帶)?(?P<appellee>被)?上訴人"
_ROLE = rf"(?:{spaced('視同')}\s*)?(?P<cross>{spaced('附帶')}\s*)?(?P<appellee>被\s*)?{spaced('上訴人')}"
_ALSO = rf"\s*[即兼]\s*(?:{spaced('附帶')}\s*|{spaced('原審')}\s*)?(?:(?:被\s*)?{spaced('上訴人')}|[原被]\s*告)"
ROLE = Rule(
    "a party to an appeal",
    rf"{_ROLE}(?:{_ALSO})*",
    ["上訴人即附帶被上訴人", "視同上訴人", "附帶上訴人", "被 上訴人即原審原告"],
)
SUES = Rule(
    "the side that sued",
    rf"{_PARTY}(?:即附帶被?上訴人)?(?:即(?:原審)?原告|(?:(?!上訴)[^。,、:]){{0,12}}?(?:起訴|[於在](?:原|第一)審之訴)"
    r"|[^。,、:上]{0,8}?主張(?:略以)?:)",
    ["上訴人即原審原告", "被上訴人即附帶上訴人起訴主張", "被上訴人在第一審之訴駁回", "上訴人於原審之訴", "上訴人主張:"],
    opens_with="附被上",
)
IS_SUED = Rule(
    "the side that was sued",
    rf"{_PARTY}(?:即(?:原審)?被告|(?:(?!上訴)[^。,、:]){{0,8}}?(?:則以|應再?(?:連帶)?給付|(?:連帶)?給付(?=超過|逾)))",
    ["上訴人即被告", "被上訴人則以", "被上訴人應再連帶給付", "命上訴人給付超過", "命上訴人連帶給付逾"],
    opens_with="附被上",
)


def with_first_roles(text: str) -> str | None:
    """None where the sides cannot be told apart, as when both are appellants."""
    appellee_sues = _appellee_sues(plain(text[:_OPENING_CHARACTERS]))

    def first_role(role: re.Match[str]) -> str:
        is_appellee = bool(role["appellee"]) != bool(role["cross"])
        return ("原告" if is_appellee == appellee_sues else "被告") + "\n" * role[0].count("\n")

    return None if appellee_sues is None else ROLE.pattern.sub(first_role, text)


def _appellee_sues(words: str) -> bool | None:
    """By a clear majority of the signs. A cross-appellant is the appellee."""
    votes = Counter(
        (bool(match["appellee"]) != match[0].startswith("附帶")) == (rule is SUES)
        for rule in (SUES, IS_SUED)
        for match in rule.finditer(words)
    )
    return next((side for side in (True, False) if votes[side] > 1.5 * votes[not side]), None)
