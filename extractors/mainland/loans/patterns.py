"""Short ways to write this package's rules, and the fragments that several share."""

from extractors.text.rules import Rule

NOTE = "(?:借条|借据|欠条|欠据|条据|书面[凭字][证据]|借款(?:合同|协议|凭证|单|条))"


def rule(name: str, pattern: str, examples: str, near_misses: str = "", opens_with: str | None = None) -> Rule:
    """Examples and near misses are separated by spaces."""
    return Rule(name, pattern, examples.split(), near_misses.split(), opens_with)


def any_of(name: str, words: str) -> Rule:
    """A rule that finds any of these plain words."""
    return rule(name, "|".join(words.split()), words)


def near(characters: int, but: str = "") -> str:
    """A short gap within one clause, with none of the letters in `but`."""
    return rf"[^，。；\n{but}]{{0,{characters}}}?"


LABEL = rule("defendant_label", r"被告\d+", "被告2")
AGREES = rule(
    "agrees",
    r"约定|承诺|载明|写明|注明|言明|明确|答应|保证[于在Ⓓ]|定于|说好|商定|应[于在当]|内容",
    "约定 保证于 应于",
)
