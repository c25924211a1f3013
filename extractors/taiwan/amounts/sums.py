"""The sums of money in a sentence, one by one or as lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extractors.text.numerals import NUMBER_OPENERS, SUM, parse_int
from extractors.text.rules import Rule

AMOUNT = Rule(
    "amount",
    rf"{SUM.source}|(?<![\d,.第])(?P<bare>\d{{1,3}}(?:,\d{{3}})+|[1-9]\d{{1,4}}000)(?![\d.年號頁]|,\d)",
    ["30萬元", "1,000,000過高"],
    ["第1000號"],
    opens_with=NUMBER_OPENERS,
)
ROUND_TWD = 10_000
"""A solatium is nearly always a multiple of this."""
_LIST_LINK = re.compile("[、及與和，]|以及|及各")
_WITHOUT_UNITS = re.compile(r"(?<![\d,.第])(?:\d{2,4}、){1,25}$")


@dataclass(frozen=True, slots=True)
class Figure:
    """One sum, or a list of them such as `200萬元、150萬元`."""

    values: tuple[int | None, ...]
    """None for one that the court has masked."""
    start: int
    end: int
    lead_start: int
    """Where the words that lead up to it start: after the sum before it, else at the start of the sentence."""
    sentence: tuple[int, int]
    is_implied: bool = False
    """A pleaded sum whose sentence has no word for the solatium, which only a heading or the suffering implies."""


def amount_of(match: re.Match[str]) -> int | None:
    return parse_int(match["number"] or match["bare"])


def lists_of_sums(text: str, sentence: tuple[int, int]) -> Iterator[Figure]:
    run: list[re.Match[str]] = []
    lead_start = sentence[0]
    end = lead_start
    for match in [*AMOUNT.finditer(text, *sentence), None]:
        if run and not (match and _LIST_LINK.fullmatch(text, end, match.start())):
            start, values = run[0].start(), [amount_of(amount) for amount in run]
            shortened = "萬" in run[0][0] and _WITHOUT_UNITS.search(text, max(lead_start, start - 125), start)
            if shortened:  # 300、200、200萬元
                start, values = shortened.start(), [int(wan) * 10_000 for wan in shortened[0].split("、")[:-1]] + values
            yield Figure(tuple(values), start, end, lead_start, sentence)
            run, lead_start = [], end
        if match:
            run.append(match)
            end = match.end() + text.startswith(("整", "正，", "正。", "正、", "正；"), match.end())
