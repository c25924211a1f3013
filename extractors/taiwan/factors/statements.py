"""What one passage says of one factor, and how several such statements become one value."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extractors.taiwan.document.claimant import Values
from extractors.text.rules import Finding, Rule

_CLAUSE = re.compile("[^，；。]+")


class Statement(NamedTuple):
    column: str
    finding: Finding[object]
    rank: int = 0
    """Among statements in the same voice, the highest rank counts."""
    weak: bool = False
    """An inference or a part of the whole, which any direct statement beats."""
    by_court: bool = False
    in_profile: bool = False
    """It stands beside the person's schooling, and not in the reckoning of some other loss. This breaks ties."""


def stated(
    column: str, value: object, rule: Rule, match: re.Match[str], rank: int = 0, *, weak: bool = False
) -> Statement:
    return Statement(column, rule.finding(value, match), rank, weak)


def settle(statements: Iterable[Statement]) -> Values:
    """The best supported value of each column. Where equally good statements differ, there is none."""
    by_column: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        by_column[statement.column].append(statement)
    values: Values = {}
    for column, rivals in by_column.items():
        best = max(rivals, key=_weight)
        if all(_agree(rival, best) for rival in rivals if _weight(rival) == _weight(best)):
            values[column] = best.finding
    return values


def _agree(one: Statement, other: Statement) -> bool:
    first, second = one.finding.value, other.finding.value
    if isinstance(first, int) and isinstance(second, int) and one.column.endswith("_age"):
        return abs(first - second) <= 1  # an age is counted from the birthday, or by the year
    return first == second


def _weight(statement: Statement) -> tuple[bool, bool, int, bool]:
    return not statement.weak, statement.by_court, statement.rank, statement.in_profile


def clauses(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    return (match.span() for match in _CLAUSE.finditer(text, start, end))


def clause_start(text: str, earliest: int, offset: int) -> int:
    return max(earliest, text.rfind("，", earliest, offset) + 1, text.rfind("；", earliest, offset) + 1)
