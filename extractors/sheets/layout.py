"""Where a sheet's header is and what its cells name, with the user's own mapping; and names for what is not known."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from extractors.language import Message
from extractors.sheets.columns import NEVER_READ
from extractors.sheets.header import Heading, heading_of, mapped_headings, suggestion_for, unit_of
from extractors.sheets.rows import HEADER_WITHIN, Cells, Sheet
from warehouse.schema.records import Document, InputError

MAPPING_ADVICE = Message(
    "map it under [headers] in ljp.toml, or with --headers FILE", "請於 ljp.toml 之 [headers] 或以 --headers 指定對應"
)

_KEY_COLUMNS = {
    "relation", "claimed_twd", "victim_age", "injury_description", "harm", "is_parent", "fracture", "prayed_twd",
    "medical_claimed_twd", "funeral_claimed_twd", "lost_capacity_percent", "property_claimed_twd", "parts_twd",
    "care_claimed_twd", "lost_earnings_claimed_twd", "future_care_monthly_twd",
}  # fmt: skip
"""A sheet of plaintiffs has one of these, and another known column."""
_SUGGESTED = 8
_NO_HEADER = Message(
    "a table of no known layout. A sheet of plaintiffs needs a header that names factors, such as relation "
    "(關係) and claimed_twd (請求慰撫金): `ljp estimate --template` writes one",
    "無法辨識表格之格式。原告清單須有標題列，如「關係」、「請求慰撫金」；`ljp estimate --template` 可產生範本",
)


def with_headers(document: Document, headers: Mapping[str, str]) -> Document:
    """A sheet that carries the user's mapping, so that it can be extracted from the document alone."""
    if document.form != "sheet" or not headers:
        return document
    return replace(document, text=f'{{"headers":{json.dumps(dict(headers))},"rows":{document.text}}}')


def lists_plaintiffs(rows: Sequence[Cells], headers: Mapping[str, str]) -> bool:
    return _find_header(rows, headers) is not None


def open_sheet(document: Document) -> tuple[Sheet, Sequence[Cells]]:
    """The sheet with its header, and the rows below it."""
    content = json.loads(document.text)
    rows, headers = (content["rows"], content["headers"]) if isinstance(content, dict) else (content, {})
    if not (found := _find_header(rows, headers)):
        guesses = max((suggestions(cells) for _, cells in rows[:HEADER_WITHIN]), key=len, default=[])
        raise NoHeaderError(guesses)
    at, headings = found
    body = rows[at + 1 :]
    if body and _states_units(below := body[0][1]):
        units = zip_longest(headings, map(unit_of, below[: len(headings)]))
        headings, body = [each and each._replace(unit=unit or each.unit) for each, unit in units], body[1:]
    sheet = Sheet.headed(rows[: at + 1], headings)
    sheet.set_aside = [cell for cell in sheet.header if headers.get(cell.strip()) == ""]
    return sheet, body


def suggestions(header: Sequence[str]) -> list[str]:
    """Lines for the mapping, such as `"體傷醫療" = "medical_claimed_twd"`."""
    guesses = {cell.strip(): suggestion_for(cell) for cell in header if not heading_of(cell)}
    return [f'{json.dumps(cell, ensure_ascii=False)} = "{column}"' for cell, column in guesses.items() if column]


class NoHeaderError(InputError):
    def __init__(self, guesses: list[str]) -> None:
        super().__init__(_NO_HEADER)
        advised = Message(
            "{cause}. To keep a header, {advice}. Perhaps: {guesses}",
            "{cause}。如要沿用原欄名，{advice}。可能是：{guesses}",
            cause=_NO_HEADER,
            advice=MAPPING_ADVICE,
            guesses="; ".join(guesses[:_SUGGESTED]),
        )
        self.with_advice = advised if guesses else _NO_HEADER
        """It quotes cells, so it is shown and never stored."""


def _states_units(cells: Sequence[str]) -> bool:
    """A second row of the header, such as `(萬元), 歲, %`."""
    filled = [cell.strip("()（）[] ") for cell in cells if cell.strip()]
    return any(map(unit_of, filled)) and all(unit_of(cell) or cell in ("%", "％", "-", "") for cell in filled)


def _find_header(rows: Sequence[Cells], headers: Mapping[str, str]) -> tuple[int, list[Heading | None]] | None:
    """The opening row that names the most columns."""
    candidates = [mapped_headings(cells, headers) for _, cells in rows[:HEADER_WITHIN]]
    named = [[heading.column for heading in headings if heading] for headings in candidates]
    counts = [0 if _KEY_COLUMNS.isdisjoint(columns) else len(columns) for columns in named]
    if max(counts, default=0) < 2:
        return None
    at = counts.index(max(counts))
    return at, [None if each and each.column in NEVER_READ else each for each in candidates[at]]
