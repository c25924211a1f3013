"""Each reason that a rule can give: its articles, and its sentence in both languages. reasons.tsv lists them."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple


class Reason(NamedTuple):
    rule: str
    articles: str
    risks: str | None
    """The outcome that it makes likelier where it is only a risk."""
    weight: float
    """The share of the probability that it moves to that outcome. A judgement, not a measurement."""
    english: str
    chinese: str

    def sentences(self, values: Mapping[str, object]) -> tuple[str, str]:
        if not values:
            return self.english, self.chinese
        english = {name: _written(name, value) for name, value in values.items()}
        chinese = {name: _in_chinese(value) if isinstance(value, date) else value for name, value in english.items()}
        return self.english.format_map(english), self.chinese.format_map(chinese)


def _in_chinese(day: date) -> str:
    return f"{day.year}年{day.month}月{day.day}日"


def _written(name: str, value: object) -> object:
    if isinstance(value, int | float):
        return f"{round(value, 2):g}" if name in ("asked", "cap", "allowed") else f"{value:,.0f}"
    return value


def _read() -> dict[str, Reason]:
    reasons = {}
    for line in Path(__file__).with_name("reasons.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        name, rule, articles, risk, english, chinese = line.split("\t")
        outcome, _, weight = risk.partition(" ")
        reasons[name] = Reason(rule, articles, outcome or None, float(weight or 0), english, chinese)
    return reasons


REASONS = _read()
