"""Sums of solatium in tables (附表), which the open data flattens into one line of cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extractors.taiwan.figures import AMOUNT, SOLATIUM
from extractors.taiwan.judgment import Judgment
from extractors.taiwan.parties import Party
from extractors.taiwan.stances import Stage
from extractors.text.numerals import parse_int
from extractors.text.rules import Finding, Rule

HEADER = Rule(
    "table header",
    r"編號|項次|項目|附表",
    ["編號請求項目請求金額本院認定金額"],
)
COURT_COLUMN = Rule(
    "the court's column",
    r"(?:本院|法院)之?(?:認|判|准|核|審|得)|准[許駁]|判[准決斷]|認定|核准|得請求|應准|有理由",
    ["本院認定金額", "判決金額"],
)
CLAIM_COLUMN = Rule("the claim's column", r"(?<!得)請求|主張|求償", ["原告請求金額"])
ROW_END = Rule(
    "end of a row",
    r"[合總小共]計|總額|以上|附表|備註：|與有過失|扣除|[🄰-🅉]_*+(?![^元]{0,40}(?:痛苦|學歷|畢業))|費用?(?=[│（\d])|損失(?=[│（\d])",
    ["合計", "6看護費用36,000元"],
)
_WIDEST_ROW = 600
_FARTHEST_HEADER = 12_000


@dataclass(frozen=True, slots=True)
class Cell:
    stage: Stage
    amount: Finding[int]
    parties: tuple[Party, ...]
    """Empty where the table names nobody."""


def read_tables(judgment: Judgment) -> Iterator[Cell]:
    """The claim and the award in each table row that the solatium heads."""
    text = judgment.tagged
    position = 0
    for word in SOLATIUM.finditer(text):
        if word.start() < position or not (header := _header_above(judgment, word)):
            continue
        position = _row_end(judgment, word.end())
        amounts = [
            Finding(value, *match.span(), "table")
            for match in AMOUNT.finditer(text, word.end(), position)
            if (value := parse_int(match["number"] or match["bare"])) is not None
        ]
        if not amounts:
            continue
        columns = _columns(text, header)
        parties = _owners(judgment, header, word.start())
        court_column = COURT_COLUMN.search(columns)
        if not court_column or len(amounts) > 1 or CLAIM_COLUMN.search(columns, 0, court_column.start()):
            yield Cell("claimed", amounts[0], parties)
        is_alone = court_column and not CLAIM_COLUMN.search(columns.replace("請求項目", ""))
        if court_column and (len(amounts) > 1 or is_alone) and amounts[-1].value:
            yield Cell("awarded", amounts[-1], parties)


def _header_above(judgment: Judgment, word: re.Match[str]) -> int | None:
    """Where the table starts, if the word opens a cell of one."""
    text, cleaned = judgment.tagged, judgment.cleaned
    start = word.start() - 2 if text.endswith("精神", 0, word.start()) else word.start()
    section = judgment.section_at(start)
    in_cell = text[start - 1 : start] == "│" or (cleaned.follows_gap(start) and not cleaned.starts_line(start))
    if section.voice not in ("annex", "closing") and not in_cell:
        return None
    first = max(section.start, start - _FARTHEST_HEADER)
    headers = [match.start() for match in HEADER.finditer(text, first, start) if _is_header(judgment, match)]
    if not headers:
        return None
    header = headers[-1]
    for earlier in reversed(headers):
        if header - earlier < 60:
            header = earlier
    return header


def _is_header(judgment: Judgment, match: re.Match[str]) -> bool:
    cleaned = judgment.cleaned
    if judgment.section_at(match.start()).voice == "annex":
        return (
            match[0] == "附表"
            and judgment.tagged[match.start() - 1] not in "如見詳即之於"
            or cleaned.follows_gap(match.end())
        )
    is_cell_end = cleaned.follows_gap(match.end()) and not cleaned.starts_line(match.end())
    return match[0] != "附表" and (is_cell_end or judgment.tagged.startswith("│", match.end()))


def _columns(text: str, header: int) -> str:
    """The words above the first row's first sum."""
    first_sum = AMOUNT.search(text, header, header + 160)
    return text[header : first_sum.start() if first_sum else header + 160]


def _row_end(judgment: Judgment, start: int) -> int:
    text = judgment.tagged
    limit = min(start + _WIDEST_ROW, judgment.section_at(start).end)
    first_sum = AMOUNT.search(text, start, limit)
    for end in ROW_END.finditer(text, first_sum.end() if first_sum else start, limit):
        if end[0][0] in "費損" or judgment.cleaned.follows_gap(end.start()) or text[end.start() - 1] in "│元告":
            return end.start()
    return limit


def _owners(judgment: Judgment, header: int, row: int) -> tuple[Party, ...]:
    mentions = judgment.mentions(max(header - 30, judgment.section_at(row).start), row)
    named = [mention.parties for mention in mentions if mention.named and mention.role == "plaintiff"]
    return named[-1] if named else ()
