"""The value of a correction, as a person types it."""

import re
import unicodedata
from datetime import date

from extractors.mainland.claims.rates import find_rates
from extractors.sheets.columns import FACTORS
from extractors.sheets.term_values import not_understood
from extractors.sheets.values import Value, is_stated, plain_number, read_injuries, read_value
from extractors.text.dates import find_dates
from extractors.text.numerals import parse_int, parse_number
from warehouse.schema.factor import Factor
from warehouse.schema.loans import CHOICES, LOANS
from warehouse.schema.mainland import FINDINGS
from warehouse.schema.records import InputError

REVIEW = "review"
"""No factor, but a person may clear it."""


def followers(name: str) -> list[str]:
    """The columns that are set, and undone, with a factor."""
    return ["status"] if name == "awarded_twd" else [other for other in FACTORS if FACTORS[other].follows == name]


def read_correction(factor: Factor | None, typed: str) -> dict[str, Value]:
    """The factor's value, then those of its followers. None stands for `review`."""
    if not typed.strip():
        raise InputError("is empty: type a value, or `unknown` for not stated")
    if factor is None:
        if typed.lower() not in ("none", "null", "checked", "無"):
            raise InputError("cannot be set: review=checked clears the flag")
        return {REVIEW: None}
    name = factor.name
    value = _of_a_loan(factor, typed) if factor in LOANS.factors else read_value(factor, typed)
    if value is None and factor in FINDINGS:
        raise InputError("is neither yes nor no: --undo returns to the model's own prediction")
    if name == "awarded_twd":
        return {name: value, "status": "not_assessed" if value is None else "assessed"}
    if name == "injury_description":
        return read_injuries(str(value)) if value else dict.fromkeys((name, *followers(name)))
    return {name: None if value == "self" else value}


def _of_a_loan(factor: Factor, typed: str) -> Value:
    text = "".join(unicodedata.normalize("NFKC", typed).split())
    if choices := CHOICES.get(factor.name):
        meanings = {word: choice for choice, chinese in choices.items() for word in (choice, chinese)}
        return _given(meanings.get(text.lower()), text, ", ".join(meanings))
    if factor.type == "DATE":
        days: list[date] = [found.value for found in find_dates(text) if re.match(r"\d{4}", text)]
        return _given(days[0].isoformat() if len(days) == 1 else None, text, "a date, such as 2024-03-01")
    if factor.name.endswith("_cny"):
        return _given(parse_int(re.sub("^[¥￥]|元$", "", text)), text, "a sum, such as 176000 or 17.6万")
    if factor.name.endswith("_pct"):
        yearly = plain_number(text.removesuffix("%"))
        if yearly is not None and 0 < yearly < 1 and "%" not in text:
            raise InputError("could be a share or a percentage: type it with %")
        rates = [rate.pct for rate in find_rates(text) if rate.multiple is None]
        stated = rates[0] if yearly is None and len(rates) == 1 else yearly
        return _given(stated, text, "a rate a year, such as 12%, or one with its period, such as 月息2分")
    if factor.name.endswith("_multiple"):
        return _given(parse_number(text.removesuffix("倍")), text, "a multiple, such as 4")
    if factor.name.endswith("_months"):
        return _given(parse_int(text.removesuffix("个月")), text, "a number of months")
    return read_value(factor, typed)


def _given(value: Value, text: str, wanted: str) -> Value:
    if value is None and is_stated(text):
        raise not_understood(wanted)
    return value
