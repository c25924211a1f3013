"""What a change to an extractor gains and loses over a corpus."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from warehouse.schema.records import InputError

Cell = tuple[str, tuple[object, ...]]
"""A field such as `plaintiffs.awarded_twd`, and which item of each list it belongs to."""


class Difference(NamedTuple):
    doc_id: str
    before: object
    after: object

    @property
    def kind(self) -> str:
        return "gained" if self.before is None else "lost" if self.after is None else "changed"


def compare(before: Path, after: Path) -> dict[str, list[Difference]]:
    """The differences, by field, between two files that `ljp extract` wrote."""
    old, new = _read(before), _read(after)
    differences = defaultdict(list)
    for doc_id in old | new:
        was, now = (dict(_values(lines.get(doc_id), "", ())) for lines in (old, new))
        for cell in was | now:
            if was.get(cell) != now.get(cell):
                differences[cell[0]].append(Difference(doc_id, was.get(cell), now.get(cell)))
    return dict(sorted(differences.items()))


def describe(differences: dict[str, list[Difference]], examples: int) -> str:
    if not differences:
        return "No differences."
    kinds = ("gained", "lost", "changed")
    lines = [f"{'':40}" + "".join(f"{kind:>9}" for kind in kinds)]
    for field, found in differences.items():
        counts = Counter(difference.kind for difference in found)
        lines.append(f"{field:40}" + "".join(f"{counts[kind]:>9,}" for kind in kinds))
        # Losses and changes need a look before gains do.
        for difference in sorted(found, key=lambda difference: difference.kind == "gained")[:examples]:
            lines.append(f"    {difference.doc_id}: {difference.before!s:.40} → {difference.after!s:.40}")
    return "\n".join(lines)


def _read(path: Path) -> dict[str, Any]:
    lines = {}
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    answer = json.loads(line)
                    lines[answer["id"]] = {key: value for key, value in answer.items() if key != "id"}
            except (ValueError, KeyError, TypeError):
                raise InputError(f"{path}, line {number}: not a line that `ljp extract` wrote") from None
    return lines


def _values(value: object, field: str, items: tuple[object, ...]) -> Iterator[tuple[Cell, object]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _values(inner, f"{field}.{key}".lstrip("."), items)
    elif isinstance(value, list):
        for number, item in enumerate(value):
            # People pair by name and flags by themselves, so that one more does not shift the others.
            yield from _values(item, field, (*items, item.get("name", number) if isinstance(item, dict) else str(item)))
    elif value is not None:
        yield (field, items), value
