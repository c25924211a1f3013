"""Lost capacity, support, future care and a vehicle's repair, each with the steps that lead to its sum."""

import math
from datetime import date
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from ljp_engine.formulas import depreciation
from ljp_engine.formulas.hoffmann import coefficient, dollars, periods_between
from ljp_engine.formulas.statistics import Statistics
from warehouse.schema.table import Row

RETIREMENT_AGE, MAJORITY = 65, 18


class Step(NamedTuple):
    kind: str
    figures: Row


class Working(NamedTuple):
    head: str
    amount: int
    steps: list[Step]


def work_out(stated: Row, statistics: Statistics, on: date) -> list[Working]:
    """Each head for which a plaintiff's row has the terms. Tables are read for the accident's day, else for `on`."""
    sheet = _Worksheet(stated, statistics, on)
    formulas = {}
    if stated.get("plaintiff_age") is not None or stated.get("future_care_years"):
        if stated.get("future_care_monthly_twd"):
            formulas["care"] = sheet.future_care
        if stated.get("plaintiff_age") is not None:
            if stated.get("lost_capacity_percent") and not stated.get("relation"):
                formulas["lost_capacity"] = sheet.lost_capacity
            if stated.get("supporters"):
                formulas["support"] = sheet.support
    if stated.get("parts_twd"):
        formulas["property"] = sheet.repair
    workings = []
    for head, formula in formulas.items():
        sheet.steps = []
        workings.append(Working(head, formula(), sheet.steps))
    return workings


class _Worksheet:
    """Times are in years from the accident."""

    def __init__(self, stated: Row, statistics: Statistics, on: date) -> None:
        self._stated, self._statistics = stated, statistics
        self._day: date = stated.get("accident_on") or on
        self.steps: list[Step] = []

    def lost_capacity(self) -> int:
        stated = self._stated
        wage, percent = stated.get("monthly_income_twd"), stated["lost_capacity_percent"]
        if not wage:
            wage, year = self._statistics.minimum_wage(self._day)
            self._note("minimum_wage", wage=wage, year=year)
        yearly = wage * 12 * percent / 100
        self._note("yearly_loss", wage=wage, percent=percent, yearly=yearly)
        start, end = self._until(MAJORITY), self._until(RETIREMENT_AGE)
        self._note("working_life", age=stated["plaintiff_age"], first=MAJORITY, last=RETIREMENT_AGE, years=end - start)
        if not start and stated.get("lost_earnings_claimed_twd") and (months := stated.get("off_work_months")):
            end = max(end - months / 12, 0)
            self._note("after_recovery", months=months, years=end)
        return self._annuity(yearly, start, end)

    def support(self) -> int:
        stated = self._stated
        if stated.get("relation") == "child" and "support_from_age" not in stated:
            start, end = 0.0, self._until(MAJORITY)
            self._note("until_majority", age=stated["plaintiff_age"], last=MAJORITY, years=end)
        else:
            first = stated.get("support_from_age", RETIREMENT_AGE)
            start, end = self._until(first), self._own_expectancy()
            if start:
                self._note("supported_from", first=first, years=start)
        if (age := stated.get("victim_age")) is not None:
            years, year = self._statistics.life_expectancy(age, stated.get("victim_sex"), self._day)
            if years < end:
                end = years
                self._note("victim_expectancy", age=age, years=years, year=year)
            if MAJORITY - age > start:
                start = MAJORITY - age
                self._note("victim_of_age", first=MAJORITY, years=start)
        if not (monthly := stated.get("monthly_support_twd")):
            area, (monthly, year) = self._statistics.monthly_consumption(stated.get("county"), self._day)
            self._note("consumption", area=area, monthly=monthly, year=year)
        yearly = monthly * 12 / stated["supporters"]
        self._note("yearly_support", monthly=monthly, supporters=stated["supporters"], yearly=yearly)
        return self._annuity(yearly, start, end)

    def future_care(self) -> int:
        monthly = self._stated["future_care_monthly_twd"]
        self._note("yearly_care", monthly=monthly, yearly=monthly * 12)
        return self._annuity(monthly * 12, 0, self._stated.get("future_care_years") or self._own_expectancy())

    def repair(self) -> int:
        stated = self._stated
        parts, labour, life = stated["parts_twd"], stated.get("labour_twd", 0), depreciation.LIVES[stated["vehicle"]]
        if "vehicle_age_years" in stated:
            months = math.ceil(round(stated["vehicle_age_years"] * 12, 6))
        else:
            months = depreciation.months_used(stated["vehicle_made_on"], stated["accident_on"])
        self._note("vehicle_used", years=months // 12, months=months % 12, life=life.years)
        if stated.get("depreciation_method") == "straight_line":
            value = depreciation.straight_line(parts, life, months)
            self._note("straight_line", parts=parts, salvage=depreciation.salvage(parts, life), value=value)
        else:
            *earlier, value = depreciation.declining_balance(parts, life, months)
            values = " → ".join(f"{each:,}" for each in (parts, *earlier, value))
            self._note("worn_out" if months > 12 * life.years else "declining", rate=life.declining_rate, values=values)
        self._note("repair", value=value, labour=labour, amount=value + labour)
        return int(value + labour)

    def _own_expectancy(self) -> float:
        if typed := self._stated.get("life_expectancy_years"):
            self._note("typed_expectancy", years=typed)
            return float(typed)
        age = self._stated["plaintiff_age"]
        years, year = self._statistics.life_expectancy(age, self._stated.get("sex"), self._day)
        self._note("expectancy", age=age, years=years, year=year)
        return years

    def _until(self, age: int) -> float:
        """To the day where both the birth and the accident are dated."""
        if (born := self._stated.get("born_on")) and self._stated.get("accident_on"):
            return periods_between(self._day, born + relativedelta(years=age))
        return float(max(age - self._stated["plaintiff_age"], 0))

    def _annuity(self, yearly: float, start: float, end: float) -> int:
        if end <= start:
            self._note("no_period")
            return 0
        whole, waited = coefficient(end), coefficient(start)
        amount = dollars(yearly * (whole - waited))
        figures = {"yearly": yearly, "end": end, "whole": whole, "amount": amount}
        self._note("deferred_annuity" if start else "annuity", start=start, waited=waited, **figures)
        return amount

    def _note(self, kind: str, **figures: object) -> None:
        self.steps.append(Step(kind, figures))
