"""The page for an estimate: each case as if it were stored, under a summary where there are several."""

import pyarrow.compute as pc

from extractors.language import Choice, Language, Words, language_of
from flows.desk.cases.lending import LendingCase
from flows.desk.cases.plaintiffs import Totals
from flows.desk.estimate import Estimate
from flows.desk.pages.case_names import nameless
from flows.desk.pages.lending import LENDING_TITLE, LendingPage, lending_part
from flows.desk.pages.rendering import render, whole_page
from flows.desk.pages.taiwan import TAIWAN_TITLE, TaiwanCase, taiwan_part
from warehouse.schema.citations import citation_of
from warehouse.schema.suits.lending import LENDING

_MOST_CASES = 20
"""Of each jurisdiction, how many are set out in full."""
_TITLE = Words("Assessment of cases", "案件評估總表", "案件评估总表")
_CASE = Words("Case {n}", "第 {n} 案")


def page(estimate: Estimate, lang: Choice | None = None) -> str:
    """As HTML. A case goes by its place where the user's label for it may name a person."""
    taiwan, mainland = (language_of(lang or estimate.lang, mainland=each) for each in (False, True))
    language = taiwan if estimate.cases else mainland
    count = len(estimate.cases) + len(estimate.lending)
    cases: list[Totals | LendingCase] = [*estimate.cases.values(), *estimate.lending]
    parts, listed = [], []
    for place, case in enumerate(cases, 1):
        name = _name(case, is_alone=count == 1) or (_CASE(language, n=place) if count > 1 else None)
        if is_set_out := (place if isinstance(case, Totals) else place - len(estimate.cases)) <= _MOST_CASES:
            parts.append(
                _taiwan(estimate, case, name, taiwan, place)
                if isinstance(case, Totals)
                else _lending(estimate, case, name, mainland, place)
            )
        listed.append((place if is_set_out else None, name or _CASE(language, n=place), case))
    if count == 1 and not estimate.is_partial:
        return whole_page((TAIWAN_TITLE if estimate.cases else LENDING_TITLE)(language), language, parts)
    summary = render(
        "summary",
        language,
        title=_TITLE(language),
        estimate=estimate,
        taiwan=listed[: len(estimate.cases)],
        lending=listed[len(estimate.cases) :],
        is_cut=len(parts) < count,
    )
    return whole_page(_TITLE(language), language, [summary, *parts])


def _name(case: Totals | LendingCase, *, is_alone: bool) -> str | None:
    """Its number, else the user's label. A case that is alone needs no file's name to tell it apart."""
    if isinstance(case, LendingCase):
        return case.number or (None if is_alone else nameless(case.row["doc_id"]))
    account, label = case.plaintiffs[0].account, case.plaintiffs[0].case
    return citation_of(account["case_id"]) or (None if is_alone and label == account["doc_id"] else nameless(label))


def _taiwan(estimate: Estimate, totals: Totals, name: str | None, language: Language, place: int) -> str:
    rows, text = estimate.sources[totals.plaintiffs[0].account["doc_id"]]
    case = TaiwanCase(
        name,
        totals.plaintiffs,
        totals.left_to_pay,
        rows,
        text=text,
        is_sheet=text is None,
        limit=totals.limit,
        covered=totals.covered,
    )
    return taiwan_part(case, language, place)


def _lending(estimate: Estimate, case: LendingCase, name: str | None, language: Language, place: int) -> str:
    from flows import msjudge  # only a lending case waits for it

    doc_id, tables = case.row["doc_id"], estimate.lending_tables
    inputs = {table.name: tables[table.name].filter(pc.field("doc_id") == doc_id) for table in LENDING.inputs}
    inputs |= {table.name: tables[table.name] for table in LENDING.references if table.name in tables}
    removals = msjudge.explain(estimate.lending_model, inputs, estimate.on)
    own = LendingPage(name, case, removals, estimate.lending_precedents.get(doc_id, []))
    return lending_part(own, language, place)
