"""Reading a user's own workbook: which of its worksheets, and what its headers stand for."""

import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from extractors.sheets.header import mapped_heading
from extractors.sheets.layout import lists_plaintiffs, with_headers
from flows.desk.words.messages import OTHER_WORKSHEET, WORKSHEET_READ
from flows.errors import UsageError
from warehouse.schema.records import Document, InputError, Refusal
from warehouse.sources import read
from warehouse.sources.source import Item
from warehouse.sources.table_files import ONLY_THE_FIRST, sheets_by_name
from warehouse.sources.tables import read_rows

_WORKBOOKS = (".xlsx", ".xlsm", ".xls")
_TITLES = {"theirs", "header", "from", "yours", "原欄位", "欄位"}


def read_headers(path: Path) -> dict[str, str]:
    """From TOML, with or without `[headers]`, or from a table of two columns: the user's header, then ours."""
    if path.suffix.lower() != ".toml":
        pairs = [(cells[0], "".join(cells[1:2])) for _, cells in read_rows(path)]
        return dict(pairs[pairs[0][0].strip().lower() in _TITLES :])
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UsageError(f"{path} cannot be read as TOML in UTF-8, with Chinese names in quotes: {error}") from None
    headers = written.get("headers", written)
    if not isinstance(headers, dict) or not all(isinstance(ours, str) for ours in headers.values()):
        raise UsageError(f'{path} must hold lines such as "體傷醫療" = "medical_claimed_twd".')
    return headers


@dataclass
class Reader:
    """Reads as a run does, but for these choices."""

    headers: Mapping[str, str]
    worksheets: Sequence[str] | None
    """Empty for the first that lists plaintiffs; None for the very first, as a run takes it."""
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for theirs, ours in self.headers.items():
            try:
                mapped_heading(theirs, ours)
            except InputError as error:
                raise UsageError(f"The header {error}.") from None

    def __call__(self, path: Path) -> Iterator[Item]:
        chooses = self.worksheets is not None and path.suffix.lower() in _WORKBOOKS
        for item in self._of_workbook(path) if chooses else read(path):
            yield with_headers(item, self.headers) if isinstance(item, Document) else item

    def _of_workbook(self, path: Path) -> list[Item]:
        items = list(read(path))
        refused = [item.cause == ONLY_THE_FIRST for item in items if isinstance(item, Refusal)]
        if not all(refused) or not (refused or self.worksheets):
            return items
        sheets = sheets_by_name(path)
        if self.worksheets:
            chosen = [_named(wanted, list(sheets), path) for wanted in self.worksheets]
            if len(chosen) == 1:
                return [sheets[chosen[0]]]
            return [replace(sheets[name], doc_id=f"{sheets[name].doc_id}:{name}") for name in chosen]
        fitting = [name for name, sheet in sheets.items() if lists_plaintiffs(json.loads(sheet.text), self.headers)]
        first, *others = fitting or [max(sheets, key=lambda name: len(sheets[name].text))]
        self.notes.append(WORKSHEET_READ.message(file=path.name, name=first))
        records = [item for item in items if isinstance(item, Document) and item.form != "sheet"]
        return [*records, sheets[first], *(Refusal(name, OTHER_WORKSHEET) for name in others)]


def _named(wanted: str, names: list[str], path: Path) -> str:
    by_name = {str(number): name for number, name in enumerate(names, 1)}
    by_name |= {name.strip().casefold(): name for name in names}
    if not (name := by_name.get(wanted.strip().casefold())):
        raise UsageError(f"{path} has no worksheet {wanted!r}. It has: {', '.join(names)}.")
    return name
