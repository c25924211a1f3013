"""What one passage says of one factor, and how several such statements become one value."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extractors.taiwan.document.claimant import Values
from extractors.taiwan.document.parties import Party
from extractors.text.rules import Finding, Rule

_CLAUSE = re.compile("[^，；。]+")


class Statement(NamedTuple):
    factor: str
    finding: Finding[object]
    rank: int = 0
    """Among statements in the same voice, the highest rank counts."""
    weak: bool = False
    """An inference or a part of the whole, which any direct statement beats."""
    by_court: bool = False
    in_profile: bool = False
    """It stands beside the person's schooling, and not in the reckoning of some other loss. This breaks ties."""


Statements = Iterator[tuple[Party | None, Statement]]
"""What a reader yields: each statement with the person it is about, or with None for the case or the victim."""


def stated(
    factor: str, value: object, rule: Rule, match: re.Match[str], rank: int = 0, *, weak: bool = False
) -> Statement:
    return Statement(factor, rule.finding(value, match), rank, weak)


def best_values(statements: Iterable[Statement]) -> Values:
    """The best supported value of each factor. Where equally good statements differ, there is none."""
    by_factor: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        by_factor[statement.factor].append(statement)
    values: Values = {}
    for factor, rivals in by_factor.items():
        best = max(rivals, key=_precedence)
        if len(rivals) == 1 or all(_agree(rival, best) for rival in rivals if _precedence(rival) == _precedence(best)):
            values[factor] = best.finding
    return values


def _agree(one: Statement, other: Statement) -> bool:
    first, second = one.finding.value, other.finding.value
    if isinstance(first, int) and isinstance(second, int) and one.factor.endswith("_age"):
        return abs(first - second) <= 1  # an age is counted from the birthday, or by the year
    return first == second


def _precedence(statement: Statement) -> tuple[bool, bool, int, bool]:
    return not statement.weak, statement.by_court, statement.rank, statement.in_profile


def clauses(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    return (match.span() for match in _CLAUSE.finditer(text, start, end))


def clause_start(text: str, earliest: int, offset: int) -> int:
    return max(earliest, text.rfind("，", earliest, offset) + 1, text.rfind("；", earliest, offset) + 1)
