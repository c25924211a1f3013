"""Values and cautions in words, the same on a terminal and on a page."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from warehouse.schema.courts import court_name
from warehouse.schema.ids import parse_case_id, parse_jid
from warehouse.schema.labels import label_of
from warehouse.schema.suits.solatium import BASELINE, CLAIM_CAP
from warehouse.schema.table import Row

NOT_STATED = "not stated"
ASSOCIATION = (
    "Factors are associations in past cases, not advice: that larger claims got more is no reason to claim more."
)
OUTCOME_WORDS = {"support": "granted", "partial": "granted in part", "reject": "rejected"}

_JUDGMENT_URL = "https://judgment.judicial.gov.tw/FJUD/data.aspx?ty=JD&id="
_TAGGED = 2
_LEVELS = {
    "education": (
        "none", "primary", "junior high", "senior high", "junior college", "university", "master's", "doctorate",
    ),
    "spouse_level": ("no", "under 10 / unknown", "10 to 29", "30 or more"),
    "child_level": ("no", "yes", "the only one"),
}  # fmt: skip
_IN_BRIEF = {
    "relation": "{}",
    "victim_age": "victim aged {}",
    "injury_description": "{}",
    "claimed_twd": "claimed {}",
}


def show(name: str, value: Any) -> str:
    """The value of a factor or fact."""
    if value is None:
        return NOT_STATED
    if isinstance(value, bool):
        return "yes" if value else "no"
    if (levels := _LEVELS.get(name.removeprefix("defendant_"))) and value in range(len(levels)):
        return levels[int(value)]
    if name == "court":
        return court_name(value)
    if name.endswith("_twd"):
        return f"{value:,}"
    return f"{value:g}" + "%" * name.endswith("_percent") if isinstance(value, float) else str(value)


def stated(name: str, factors: Row) -> str:
    """`victim's age: 71`."""
    label = label_of(name).english
    return label if name in (BASELINE, CLAIM_CAP) else f"{label}: {show(name, factors.get(name))}"


def citation(row: Row) -> str:
    """`臺中地院 112年度訴字第1號` where the row's case has a court's number, else its doc_id."""
    return _case_number(row["case_id"] or "") or str(row["doc_id"])


@lru_cache(maxsize=4096)
def _case_number(case_id: str) -> str | None:
    if not (case := parse_case_id(case_id)):
        return None
    court, year, series, number = case
    return f"{court_name(court)} {year}年度{series}字第{number}號"


def link(doc_id: str) -> str | None:
    """A judgment on the Judicial Yuan's site."""
    return _JUDGMENT_URL + quote(doc_id, safe="") if parse_jid(doc_id) else None


def solatium_cautions(factors: Row, prediction: Row) -> Iterator[str]:
    if factors["review"]:
        yield f"Check what was read: {factors['review']}."
    if prediction["basis"] == "no_claim":
        yield "No sum is claimed, so a less exact model is used."
    if prediction["out_of_range"]:
        unusual = ", ".join(label_of(name).english for name in prediction["out_of_range_factors"].split(","))
        yield f"Unlike the cases that the model learned from ({unusual}): the range may not hold."
    if prediction["in_training"]:
        yield "The model was trained on this case, so a close prediction is no sign of accuracy."


def claim_cautions(predictions: Sequence[Row]) -> Iterator[str]:
    """Of one case's claims."""
    if not predictions:
        yield "No claim was found, so nothing is predicted."
        return
    prediction = predictions[0]
    if not prediction["trained_on_input_kind"]:
        yield f"The model was trained on no {prediction['input_kind']}: its accuracy on this input is unmeasured."
    if prediction["trained_on_period"] is False:
        yield "The model was trained on cases of other years, when the cap on interest may have differed."
    if prediction["in_training"]:
        yield "The model was trained on this case, so a right prediction is no sign of accuracy."


def in_brief(factors: Row) -> str:
    """A comparable plaintiff in a few words."""
    return ", ".join(
        words.format(textwrap.shorten(show(name, factors[name]), 24, placeholder="…"))
        for name, words in _IN_BRIEF.items()
        if factors.get(name) is not None
    )


def readings(evidence: Sequence[Row]) -> str:
    """What was read from a passage, a line for each value."""
    return "\n".join(f"{_plaintiff_tag(row)}{label_of(row['factor']).english}: {row['value']}" for row in evidence)


def tag(evidence: Sequence[Row]) -> str:
    """A short name for what was read from a passage."""
    evidence = sorted(evidence, key=lambda row: row["plaintiff_no"] or math.inf)
    factors = list(dict.fromkeys(label_of(row["factor"]).chinese for row in evidence))
    plaintiffs = "".join(dict.fromkeys(map(_plaintiff_tag, evidence)))
    return plaintiffs + "·".join(factors[:_TAGGED]) + "…" * (len(factors) > _TAGGED)


def _plaintiff_tag(row: Row) -> str:
    return f"P{row['plaintiff_no']} " if row["plaintiff_no"] else ""
