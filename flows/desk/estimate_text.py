"""An estimate as a person reads it on a terminal."""

from collections.abc import Iterator

from extractors.language import Choice, Language, Words, language_of
from flows.desk.estimate import Estimate
from flows.desk.outputs.lending_text import describe_lending
from flows.desk.outputs.plaintiff_text import describe_family
from flows.desk.outputs.totals import PARTIAL, closing, totals_table
from flows.output import figure, for_terminal, indented_table

_IN_DETAIL = 12
"""With more plaintiffs than this, only the totals by case are shown."""
_CASES_SHOWN = 50

# fmt: off
_CASE = Words("Case {name}", "案件 {name}")
_MORE = Words("And {count:,} more cases: see --out.",
              "另有 {count:,} 件，請見 --out。", "另有 {count:,} 件，请见 --out。")
_TOTALS = Words("Totals", "總計")
_DOUBTFUL = Words("! {count:,} plaintiffs are unlike the cases that the model learned from.",
                  "! 有 {count:,} 位原告與模型學過的案件差異較大。")
_SEE_OUT = Words("--out FILE gives each plaintiff's heads, main factors and comparables.",
                 "各原告之明細、主要因素與類似判決，請以 --out 輸出。")
# fmt: on


def describe(estimate: Estimate, lang: Choice | None = None) -> str:
    taiwan, mainland = (language_of(lang or estimate.lang, mainland=each) for each in (False, True))
    blocks = list(_plaintiffs(estimate, taiwan)) if estimate.total else []
    for case in estimate.lending[:_CASES_SHOWN]:
        blocks.append(_titled(case.row["case_id"], describe_lending(estimate, case, mainland), mainland))
    if (more := len(estimate.lending) - _CASES_SHOWN) > 0:
        blocks.append(_MORE(mainland, count=more))
    return "\n\n".join(blocks)


def _plaintiffs(estimate: Estimate, language: Language) -> Iterator[str]:
    cases, plaintiffs = list(estimate.cases.values()), estimate.plaintiffs
    if len(plaintiffs) <= _IN_DETAIL:
        for case in cases:
            yield _titled(case.plaintiffs[0].case, describe_family(case, language), language)
    if len(cases) > 1 or len(plaintiffs) > _IN_DETAIL:
        yield _totals(estimate, language)
    lines = [f"! {PARTIAL(language)}"] * estimate.is_partial
    if len(plaintiffs) > _IN_DETAIL:
        doubtful = sum(any(each.prediction["out_of_range"] for each in plaintiff.solatia) for plaintiff in plaintiffs)
        lines += [_DOUBTFUL(language, count=doubtful)] * bool(doubtful) + [_SEE_OUT(language)]
    yield "\n".join([*lines, *closing(estimate, language)])


def _totals(estimate: Estimate, language: Language) -> str:
    names, rows = totals_table(estimate, language, _CASES_SHOWN)
    shown = [[figure(cell) if isinstance(cell, int) else cell for cell in row] for row in rows]
    more = len(estimate.cases) - _CASES_SHOWN
    lines = [_TOTALS(language), indented_table(names, shown), *["  " + _MORE(language, count=more)] * (more > 0)]
    return "\n".join(lines)


def _titled(name: str, case: str, language: Language) -> str:
    return f"{_CASE(language, name=for_terminal(name))}\n{case}"
