"""Sums of solatium in tables (附表), which the open data flattens into one line of cells.

The solatium heads either a row, beside columns for the claim and the award, or a column, above a row a plaintiff.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from extractors.taiwan.amounts.claim_or_award import WEIGHED, Stage
from extractors.taiwan.amounts.solatium import SOLATIUM
from extractors.taiwan.amounts.sums import AMOUNT, ROUND_TWD, amount_of
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import PLAINTIFF, Party
from extractors.text.rules import Finding, Rule

HEADER = Rule("table header", r"編號|項次|項目|附表", ["編號請求項目請求金額本院認定金額"])
COURT_COLUMN = Rule(
    "the court's column",
    r"(?:本院|法院)之?(?:認|判|准|核|審|得)|准[許駁]|判[准決斷]|認定|核准|得請求|可以?請求|應准|有理由",
    ["本院認定金額", "判決金額"],
)
CLAIM_COLUMN = Rule(
    "the claim's column",
    r"(?<![得可以])請求(?!之?項目|權人|之?部分|人)|主張(?!之?項目)|求償|金額(?![^。]{0,6}新[臺台]幣)",
    ["原告請求金額"],
    ["請求項目"],
)
NET_COLUMN = Rule("a column after deductions", r"過失|扣[除抵]|責任比例", ["經與有過失計算後之金額"])
MONEY_COLUMN = Rule("a column of sums", r"費用?|損失|減損|[合總小]計|總額|強制險|保險金", ["喪葬費用", "合計"])
_LATER_COLUMN = re.compile(f"(?:{MONEY_COLUMN.source})(?:金?額)?|(?:請求|主張)金額")
_ITEM_COLUMN = re.compile("項目.{0,12}(?:原告|姓名|請求人)")
_ROW_BY_NAME = re.compile(
    rf"[，、（]?(?:(?:原告)?{PLAINTIFF}、?)++(?:[（《][^）》\d]{{1,6}}[）》])?[）：各]{{0,2}}"
    r"[\d,萬元 │]{4,60}+(?:過高[\d,萬元 │]{4,30}+)?"
)
ROW_END = Rule(
    "end of a row",
    rf"[合總小共]計|總額|以上|附表|備註：|與有過失|扣除|無理由|駁回|\d{{1,2}}%|{PLAINTIFF}(?![^元]{{0,40}}(?:痛苦|學歷|畢業))"
    r"|(?P<head>費用?|損失)(?=[│（\d])|(?<![\d,])(?P<number>[1-9]\d?\.?)(?=[一-鿿])",
    ["合計", "6看護費用36,000元"],
)
_WIDEST_ROW = 600
_WIDEST_HEADER = 160
_WIDEST_TITLE = 60
_LONGEST_TABLE = 12_000
_IN_A_FORMULA = re.compile("[＋+](?:精神)?$")
_DITTO_ROWS = re.compile(rf"[^🄰-🅉]{{0,100}}((?:{PLAINTIFF}(?:同上)++\d{{0,2}})++)")
_MASKED_CELL = re.compile(r"\D{0,2}0{5,}+(?!元)")
_PLAINTIFF = re.compile(PLAINTIFF)


@dataclass(frozen=True, slots=True)
class Cell:
    stage: Stage
    amount: Finding[int]
    parties: tuple[Party, ...]
    """Empty where the table names nobody."""


def read_tables(judgment: Judgment) -> Iterator[Cell]:
    text = judgment.tagged
    words = [word for word in SOLATIUM.finditer(text) if _may_be_in_a_table(judgment, word)]
    starts = _table_starts(judgment) if words else []
    position = 0
    for word in words:
        above = bisect_right(starts, word.start())
        header = starts[above - 1] if above else -1
        earliest = max(judgment.section_at(word.start()).start, word.start() - _LONGEST_TABLE)
        if word.start() < position or header < earliest:
            continue
        first_sum = AMOUNT.search(text, header, header + _WIDEST_HEADER)
        columns = text[header : first_sum.start() if first_sum else header + _WIDEST_HEADER]
        rows = _rows_by_name(text, word.end())
        is_in_a_row = first_sum and first_sum.start() < word.start()
        if rows and (is_in_a_row or (len(rows) > 1 and _ITEM_COLUMN.search(columns))):
            position = rows[-1].end()
            for row in rows:
                yield from _along_row(columns, _amounts(text, *row.span()), judgment.named_in(row[0]))
        elif _PLAINTIFF.search(text, word.end(), header + len(columns)) and first_sum:
            position = _table_end(judgment, first_sum.start())
            yield from _down_column(judgment, header, word, position)
        elif _IN_A_FORMULA.search(text, max(word.start() - 3, 0), word.start()):
            yield from _in_formula(judgment, header, columns, word)
        else:
            position = _row_end(judgment, word.end())
            amounts = _amounts(text, word.end(), position)
            if WEIGHED.search(text, word.end(), position):  # the court's cell is prose, and is read as such
                amounts = amounts[:1]
            below = _dittoed(judgment, word) if len(amounts) == 1 else ()
            yield from _in_row(judgment, columns, amounts, _last_named(judgment, header, word.start()) + below)


def _in_formula(judgment: Judgment, header: int, columns: str, word: re.Match[str]) -> Iterator[Cell]:
    """A table of claims may give each as an addition."""
    text = judgment.tagged
    amounts = _amounts(text, word.end(), word.end() + 14)[:1]
    if amounts and CLAIM_COLUMN.search(columns) and not COURT_COLUMN.search(columns):
        yield Cell("claimed", amounts[0], _last_named(judgment, header, word.start()) + _dittoed(judgment, word))


def _dittoed(judgment: Judgment, word: re.Match[str]) -> tuple[Party, ...]:
    """The plaintiffs in the rows below, whose cells say 同上."""
    ditto = _DITTO_ROWS.match(judgment.tagged, word.end())
    return judgment.named_in(ditto[1]) if ditto else ()


def _in_row(
    judgment: Judgment, columns: str, amounts: list[Finding[int]], parties: tuple[Party, ...]
) -> Iterator[Cell]:
    """Plaintiffs stand either above the row's columns or before the row."""
    side_by_side = [party for party in judgment.named_in(columns) if party.role == "plaintiff"]
    if len(side_by_side) > 1 and len(amounts) in (len(side_by_side), 2 * len(side_by_side)):
        width = len(amounts) // len(side_by_side)
        for index, party in enumerate(side_by_side):
            yield from _along_row(columns, amounts[index * width : (index + 1) * width], (party,))
    else:
        yield from _along_row(columns, amounts, parties)


def _along_row(columns: str, amounts: list[Finding[int]], parties: tuple[Party, ...]) -> Iterator[Cell]:
    if not amounts:
        return
    court = COURT_COLUMN.search(columns)
    has_claim = court is None or bool(CLAIM_COLUMN.search(columns, 0, court.start()))
    if has_claim:
        yield Cell("claimed", amounts[0], parties)
    if court and (decided := amounts[has_claim:]):
        yield Cell("awarded", decided[0] if NET_COLUMN.search(columns, court.end()) else decided[-1], parties)


def _down_column(judgment: Judgment, header: int, word: re.Match[str], end: int) -> Iterator[Cell]:
    text = judgment.tagged
    names = list(_PLAINTIFF.finditer(text, word.end(), end))
    columns = text[header : names[0].start()]
    before = len(MONEY_COLUMN.pattern.findall(text, header, word.start()))
    after = len(_LATER_COLUMN.findall(text, word.end(), names[0].start()))
    court = COURT_COLUMN.search(columns)
    has_both = court and CLAIM_COLUMN.search(columns, 0, court.start())
    for name, row_end in zip(names, [*(name.start() for name in names[1:]), end], strict=True):
        amounts = _amounts(text, name.end(), row_end)
        parties = judgment.named_in(name[0])
        if has_both and not before:
            yield from _along_row(columns, amounts[:2], parties)
        elif amount := _in_column(amounts, before, after):
            yield Cell("awarded" if court else "claimed", amount, parties)


def _in_column(amounts: list[Finding[int]], before: int, after: int) -> Finding[int] | None:
    """Empty cells vanish. Those are other heads, so a short row is counted from its end, if that gives a round sum."""
    if amounts and (not before or len(amounts) == before + 1 + after):
        return amounts[before]
    is_short = after < len(amounts) <= before + after
    return amounts[-1 - after] if is_short and amounts[-1 - after].value % ROUND_TWD == 0 else None


def _rows_by_name(text: str, start: int) -> list[re.Match[str]]:
    """One cell for the solatium may span a row for each plaintiff."""
    rows = []
    while row := _ROW_BY_NAME.match(text, start):
        rows.append(row)
        start = row.end()
    return rows


def _amounts(text: str, start: int, end: int) -> list[Finding[int]]:
    """A sum that the court has masked keeps its column, as 0."""
    masked = [Finding(0, start, start, "table")] if _MASKED_CELL.match(text, start) else []
    return masked + [
        Finding(amount_of(match) or 0, *match.span(), "table") for match in AMOUNT.finditer(text, start, end)
    ]


def _may_be_in_a_table(judgment: Judgment, word: re.Match[str]) -> bool:
    text, cleaned = judgment.tagged, judgment.cleaned
    start = word.start() - 2 if text.endswith("精神", 0, word.start()) else word.start()
    if text.endswith(("即", "："), 0, start):  # a gloss
        return False
    opens_cell = text.endswith("│", 0, start) or (cleaned.follows_gap(start) and not cleaned.starts_line(start))
    return opens_cell or judgment.section_at(start).voice == "annex"


def _table_starts(judgment: Judgment) -> list[int]:
    """Header words that stand close together open one table, and each 附表 opens another."""
    starts: list[int] = []
    for match in HEADER.finditer(judgment.tagged):
        is_new = not starts or match[0] == "附表" or match.start() - starts[-1] > _WIDEST_TITLE
        if is_new and _is_header(judgment, match):
            starts.append(match.start())
    return sorted({*starts, *(start for start, _ in judgment.section_spans("annex"))})


def _is_header(judgment: Judgment, match: re.Match[str]) -> bool:
    in_annex = judgment.section_at(match.start()).voice == "annex"
    cleaned, text = judgment.cleaned, judgment.tagged
    if match[0] == "附表":
        return (
            in_annex
            and text[match.start() - 1] not in "如見詳即之於"
            and "所示" not in text[match.end() : match.end() + 4]
        )
    ends_cell = cleaned.follows_gap(match.end()) and (in_annex or not cleaned.starts_line(match.end()))
    return ends_cell or text.startswith("│", match.end())


def _table_end(judgment: Judgment, start: int) -> int:
    limit = min(start + 4 * _WIDEST_ROW, judgment.section_at(start).end)
    following = judgment.tagged.find("附表", start, limit)
    return limit if following < 0 else following


def _row_end(judgment: Judgment, start: int) -> int:
    text = judgment.tagged
    limit = min(start + _WIDEST_ROW, judgment.section_at(start).end)
    first_sum = AMOUNT.search(text, start, limit)
    ends = ROW_END.finditer(text, first_sum.end() if first_sum else start, limit)
    return next((end.start() for end in ends if _opens_a_row(judgment, end)), limit)


def _opens_a_row(judgment: Judgment, words: re.Match[str]) -> bool:
    follows_gap = judgment.cleaned.follows_gap
    if words["number"]:
        return follows_gap(words.start()) and follows_gap(words.end())
    return bool(words["head"]) or follows_gap(words.start()) or judgment.tagged[words.start() - 1] in "│元告0123456789"


def _last_named(judgment: Judgment, header: int, row: int) -> tuple[Party, ...]:
    mentions = judgment.mentions(max(header - 30, judgment.section_at(row).start, row - 4 * _WIDEST_ROW), row)
    named = [mention.parties for mention in mentions if mention.named and mention.role == "plaintiff"]
    return named[-1] if named else ()
