"""Personal names that no party block lists, each with the role that the words before it give."""

from collections.abc import Collection, Iterator

from extractors.text.names import finder
from extractors.text.names.foreign import foreign_names
from extractors.text.rules import Rule

ROLE_BEFORE = Rule(
    "role_before_name",
    r"(?P<role>原告|被告|担保人|保证人|(?<![见保])证人|代理人|律师)[：（为是系]{0,2}$",
    ["担保人：", "证人", "原告", "被告", "保证人为", "代理人", "律师"],
    ["见证人"],
)
_LABELS = {"保证人": "担保人", "律师": "代理人"}
_LEAST_CHANCE = 0.12
"""Lower than in Taiwan: the model saw fewer documents, and short names are commoner."""
_MOST_PLACES = 20


def find_names(text: str, known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each new name in cleaned text with its role: 原告, 被告, 担保人, 证人, 代理人, or 某人 for anyone else."""
    text = text.replace("\n", "")
    places = {name: text.find(name) for name in foreign_names(text) if name not in known}
    places |= finder.find_names(text, known, _LEAST_CHANCE)
    roles_after: dict[int, str] = {}
    for name in sorted(places, key=places.__getitem__):
        start, role = text.find(name), None
        for _ in range(_MOST_PLACES):
            if before := ROLE_BEFORE.search(text, max(start - 5, 0), start):
                role = _LABELS.get(before["role"], before["role"])
            elif text[start - 1] in "、和与及":
                role = roles_after.get(start - 1)
            if role:
                roles_after[start + len(name)] = role
            if role or (start := text.find(name, start + 1)) < 0:
                break
        yield name, role or "某人"
