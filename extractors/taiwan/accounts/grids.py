"""A table with a column for each head and a row for each plaintiff, flattened into a line."""

import re
from itertools import groupby

from extractors.taiwan.accounts.figures import Figure
from extractors.taiwan.accounts.labels import NO_TOPIC, Word, find_words
from extractors.taiwan.document.parties import PLAINTIFF
from extractors.taiwan.document.sections import Passage
from extractors.text.rules import Rule

ROW = Rule(
    "accounts.grid_row",
    rf"{PLAINTIFF}(?P<cells>(?:[ |│]*+(?:\d[\d,萬]*+元?|[-－—無])){{3,14}})",
    ["🄰__350,000 0 200萬元", "🄰__|無|5元|5元"],
    ["🄰__350,000元、200元"],
    opens_with="🄰-🅉",
)
TOTAL_COLUMN = Rule("accounts.total_column", "[合總小]計|總額|(?:請求|聲明)金額", ["合計", "總額", "請求金額"])
IN_A_GRID = "in a grid"
_CELL = re.compile(r"\d[\d,萬]*|[-－—無]")
_WIDEST_HEADER, _WIDEST_GAP = 80, 12


def label_columns(text: str, section: Passage, figures: list[Figure]) -> None:
    """Only a row with a cell for every column is labelled, as an empty cell would shift the rest."""
    at = {figure.start: figure for figure in figures}
    columns: list[Word] = []
    last = section.start - _WIDEST_GAP - 1
    for row in ROW.finditer(text, section.start, section.end):
        if row.start() - last > _WIDEST_GAP:
            columns = _columns(text, max(row.start() - _WIDEST_HEADER, last, section.start), row.start())
        last = row.end()
        cells = [cell.start() for cell in _CELL.finditer(text, *row.span("cells"))]
        has_next_number = len(cells) == len(columns) + 1 and row.end() - cells[-1] <= 2
        if len({column.label for column in columns} - {NO_TOPIC}) > 1 and (
            len(cells) == len(columns) or has_next_number
        ):
            for cell, column in zip(cells, columns, strict=False):
                if figure := at.get(cell):
                    figure.word, figure.label, figure.item = column, column.label, cell
                    figure.basis = "label" if column.label else "none"
                    figure.marks = [mark for mark in figure.marks if mark not in ("first", "last", "off topic")]
                    figure.marks += ["first", "last", IN_A_GRID]


def _columns(text: str, start: int, end: int) -> list[Word]:
    start = max(start, *(text.rfind(sign, start, end) + 1 for sign in "。：，"))
    words = [word for word in find_words(text, start, end) if word.label]
    words += [Word(*total.span(), NO_TOPIC, True) for total in TOTAL_COLUMN.finditer(text, start, end)]
    return [next(same) for _, same in groupby(sorted(words), key=lambda word: word.label or word.start)]
