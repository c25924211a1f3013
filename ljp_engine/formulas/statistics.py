"""Life expectancy, consumption and the minimum wage, by date. A day outside a table gets the nearest figure in it."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeVar

from warehouse.schema.formulas import CONSUMPTION, LIFE_TABLE, MINIMUM_WAGE, NATIONWIDE, SEXES
from warehouse.schema.records import InputError
from warehouse.schema.table import Row, Table

T = TypeVar("T", int, date)


class Dated(NamedTuple):
    value: float
    year: int


class Statistics:
    """`added` holds a user's rows by the name of their table. They extend the embedded ones, or replace them."""

    def __init__(self, added: Mapping[str, Sequence[Row]] | None = None) -> None:
        def rows(table: Table) -> list[Row]:
            return [*_embedded(table), *(added or {}).get(table.name, ())]

        self._lives: dict[tuple[str, int], dict[int, float]] = {}
        self._consumption: dict[str, dict[int, float]] = {}
        for row in rows(LIFE_TABLE):
            if row["sex"] not in SEXES:
                raise InputError(f"{LIFE_TABLE.name}.csv: sex is {row['sex']!r}, and must be male or female.")
            self._lives.setdefault((row["sex"], row["age"]), {})[row["year"]] = row["expectancy_years"]
        for row in rows(CONSUMPTION):
            self._consumption.setdefault(row["county"].replace("台", "臺"), {})[row["year"]] = row["monthly_twd"]
        self._wages = {row["effective_date"]: row["monthly_twd"] for row in rows(MINIMUM_WAGE)}

    def life_expectancy(self, age: int, sex: str | None, day: date) -> Dated:
        """With no sex, the mean of the two. A table's last row stands for all greater ages."""
        found = []
        for each in [sex] if sex else SEXES:
            by_year = next(self._lives[each, at] for at in range(age, -1, -1) if (each, at) in self._lives)
            year = _in_force(by_year, day.year)
            found.append(by_year[year])
        return Dated(round(fmean(found), 2), year)

    def monthly_consumption(self, county: str | None, day: date) -> tuple[str, Dated]:
        """Also the area whose figure it is: the whole country, for a county that has none."""
        area = county if county in self._consumption else NATIONWIDE
        year = _in_force(self._consumption[area], day.year)
        return area, Dated(self._consumption[area][year], year)

    def minimum_wage(self, day: date) -> Dated:
        since = _in_force(self._wages, day)
        return Dated(self._wages[since], since.year)


def _in_force(starts: Iterable[T], at: T) -> T:
    return max((start for start in starts if start <= at), default=min(starts))


def _embedded(table: Table) -> Iterator[Row]:
    parsers = {"VARCHAR": str, "BIGINT": int, "DOUBLE": float, "DATE": date.fromisoformat}
    lines = Path(__file__).with_name(f"{table.name}.csv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(lines):
        yield {column.name: parsers[column.type](row[column.name]) for column in table.columns}  # type: ignore[operator]
