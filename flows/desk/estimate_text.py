"""An estimate as a person reads it on a terminal."""

from collections.abc import Iterator, Sequence

from flows.desk import wording
from flows.desk.estimate import Estimate
from flows.desk.estimate_plaintiffs import Head, Plaintiff, Solatium, Totals
from flows.desk.estimate_summary import PARTIAL, closing, totals_table
from flows.desk.estimate_text_lending import describe_lending
from flows.desk.estimate_words import HEAD_WORDS, cautions, working_lines
from flows.desk.language import Choice, Language, Words, language_of
from flows.desk.precedents import Precedent
from flows.output import Figure, figure, for_terminal, indented, indented_table
from ljp_engine.damages import Total
from ljp_engine.order import Order

_IN_DETAIL = 12
"""With more plaintiffs than this, only the totals by case are shown."""
_CASES_SHOWN = 50
_COMPARABLES_SHOWN = 3

# fmt: off
_CASE = Words("Case {name}", "案件 {name}")
_MORE = Words("And {count:,} more cases: see --out.",
              "另有 {count:,} 件，請見 --out。", "另有 {count:,} 件，请见 --out。")
_TOTALS, _TOTAL = Words("Totals", "總計"), Words("total", "合計")
_BY_PLAINTIFF = (Words("plaintiff", "原告"), Words("prayed", "聲明"), Words("likely order", "預估判賠"),
                 Words("mean", "期望值"), Words("80% range", "80% 區間"), Words("solatium", "慰撫金"),
                 Words("80% range", "80% 區間"))
_BY_HEAD = (Words("head", "項目"), Words("claimed", "請求"), Words("likely allowed", "預估准許"),
            Words("80% range", "80% 區間"), Words("", ""))
_BY_FORMULA = Words("by formula", "依公式")
_ALL_HEADS, _DEDUCTED = Words("all heads", "小計"), Words("insurance and payments", "扣除強制險及已付款")
_FAULT = {True: Words("victim's fault {percent:g}%", "與有過失 {percent:g}%"),
          False: Words("victim's fault {percent:g}%, predicted", "與有過失 {percent:g}%（預估）")}
_ORDERED = Words("likely order", "預估判賠")
_CAPPED = Words("no more than is prayed", "以聲明金額為限")
_USUAL = Words("with what like cases deduct", "含類似案件通常扣除之金額")
_AT_FAULT = Words("At other shares of fault: ", "與有過失比例不同時：")
_WORKING = Words("Working for {head}: {amount:,}", "{head}計算式：{amount:,} 元")
_CHECK_ONLY = Words(" (for comparison; the order does not use it)", "（僅供對照，未計入預估判賠）")
_COVERED = Words("Within the policy limit of {limit:,}: likely {sums.predicted:,}, mean {sums.expected:,}",
                 "保額 {limit:,} 元以內：中位數 {sums.predicted:,}，期望值 {sums.expected:,}")
_FACTORS = Words("Main factors of the solatium", "慰撫金之主要因素")
_COMPARABLES = Words("Comparables, by the solatium awarded", "類似判決及其判准之慰撫金")
_TODAY = Words("in today's prices: {amount:,}", "依物價換算現值：{amount:,}")
_FIXED = Words("The court fixed {amount:,}.", "法院判准慰撫金 {amount:,} 元。")
_DOUBTFUL = Words("! {count:,} plaintiffs are unlike the cases that the model learned from.",
                  "! 有 {count:,} 位原告與模型學過的案件差異較大。")
_SEE_OUT = Words("--out FILE gives each plaintiff's heads, main factors and comparables.",
                 "各原告之明細、主要因素與類似判決，請以 --out 輸出。")
# fmt: on


def describe(estimate: Estimate, lang: Choice | None = None) -> str:
    taiwan, mainland = (language_of(lang or estimate.lang, mainland=each) for each in (False, True))
    blocks = list(_plaintiffs(estimate, taiwan)) if estimate.total else []
    for case in estimate.lending[:_CASES_SHOWN]:
        blocks.append(_CASE(mainland, name=for_terminal(case.row["case_id"])))
        blocks[-1] += "\n" + describe_lending(estimate, case, mainland)
    if (more := len(estimate.lending) - _CASES_SHOWN) > 0:
        blocks.append(_MORE(mainland, count=more))
    return "\n\n".join(blocks)


def _plaintiffs(estimate: Estimate, language: Language) -> Iterator[str]:
    cases, plaintiffs = list(estimate.cases.values()), estimate.plaintiffs
    if len(plaintiffs) <= _IN_DETAIL:
        for case in cases:
            yield from _case(case, language)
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


def _case(case: Totals, language: Language) -> Iterator[str]:
    family = case.plaintiffs
    rows = [[each.name, figure(each.account["prayed_twd"]), *_sums(each.left_to_pay, each.solatium)] for each in family]
    for row, each in zip(rows, family, strict=True):
        if each.order["predicted_twd"] is None:
            row[2:5] = [""] * 3
    if len(family) > 1:
        prayers = [each.account["prayed_twd"] for each in family]
        rows.append(
            [_TOTAL(language), figure(sum(prayers) if all(prayers) else None), *_sums(case.left_to_pay, case.solatium)]
        )
    lines = [_CASE(language, name=for_terminal(family[0].case)), indented_table(_titles(_BY_PLAINTIFF, language), rows)]
    if case.limit:
        lines.append("  " + _COVERED(language, limit=case.limit, sums=case.covered))
    yield "\n".join(lines)
    for plaintiff in family:
        table = [indented_table(_titles(_BY_HEAD, language), _account(plaintiff, language), 4)] * bool(plaintiff.heads)
        yield "\n".join([indented([plaintiff.name]), *table, indented(_reasons(plaintiff, language), 4)])


def _account(plaintiff: Plaintiff, language: Language) -> list[list[object]]:
    heads, order = plaintiff.heads, plaintiff.order
    allowed, percent = sum(head.predicted for head in heads), order["predicted_fault_percent"]
    fault, deducted = round(allowed * percent / 100), order["predicted_deduction_twd"]
    claims = [head.claimed or 0 for head in heads]
    received = (plaintiff.account["insurance_received_twd"] or 0) + (plaintiff.account["paid_received_twd"] or 0)
    left = plaintiff.left_to_pay
    rows: list[list[object]] = [
        [HEAD_WORDS[head.name](language), figure(head.claimed), figure(head.predicted), *_head_range(head, language)]
        for head in heads
    ]
    if len(heads) > 1:
        rows.append([_ALL_HEADS(language), figure(sum(claims) if all(claims) else None), figure(allowed), None, None])
    rows.append([_FAULT[plaintiff.fault_given](language, percent=percent), None, figure(-fault), None, None])
    if deducted:
        rows.append([_DEDUCTED(language), None, figure(-deducted), None, _USUAL(language) * (deducted > received)])
    is_capped = left.predicted == plaintiff.account["prayed_twd"]
    return [*rows, [_ORDERED(language), None, figure(left.predicted), _range(left), _CAPPED(language) * is_capped]]


def _head_range(head: Head, language: Language) -> tuple[Figure | None, str]:
    return (None, _BY_FORMULA(language)) if head.by_formula else (_range(head), "")


def _reasons(plaintiff: Plaintiff, language: Language) -> Iterator[str]:
    if any(plaintiff.at_fault.values()):
        yield _AT_FAULT(language) + "   ".join(f"{share}% {amount:,}" for share, amount in plaintiff.at_fault.items())
    used = {head.name for head in plaintiff.heads if head.by_formula}
    for working in plaintiff.workings:
        title = _WORKING(language, head=HEAD_WORDS[working.head](language), amount=working.amount)
        yield title + _CHECK_ONLY(language) * (working.head not in used and working.amount > 0)
        yield from (f"  {line}" for line in working_lines(working, language))
    for solatium in plaintiff.solatia:
        yield from _solatium(solatium, language)
    yield from (f"! {caution}" for caution in cautions(plaintiff, language))


def _solatium(solatium: Solatium, language: Language) -> Iterator[str]:
    factors = solatium.factors
    if solatium.main_factors:
        yield _FACTORS(language)
    yield from (f"  {part:>+11,}  {wording.stated(name, factors, language)}" for name, part in solatium.main_factors)
    if solatium.comparables:
        yield _COMPARABLES(language)
    for precedent in solatium.comparables[:_COMPARABLES_SHOWN]:
        yield from _precedent(precedent, language)
    if factors["awarded_twd"]:
        yield _FIXED(language, amount=factors["awarded_twd"])


def _precedent(precedent: Precedent, language: Language) -> Iterator[str]:
    day = wording.day(precedent.decided_on, language) if precedent.decided_on else ""
    yield f"  {precedent.awarded_twd:>11,}  {precedent.citation}  {day}".rstrip()
    values = {"claimed_twd": precedent.claimed_twd, "victim_fault_percent": precedent.fault_percent}
    sums = [wording.stated(name, values, language) for name, value in values.items() if value]
    today = _TODAY(language, amount=precedent.awarded_today_twd)
    lines = (precedent.who(language), "  ".join([*sums, today]), precedent.fate(language))
    yield from (" " * 15 + line for line in lines if line)


def _titles(words: Sequence[Words], language: Language) -> list[str]:
    return [each(language) for each in words]


def _sums(order: Order, solatium: Total) -> list[Figure]:
    return [
        figure(order.predicted),
        figure(order.expected),
        _range(order),
        figure(solatium.predicted),
        _range(solatium),
    ]


def _range(sums: Order | Total | Head) -> Figure:
    return Figure(f"{sums.low:,} – {sums.high:,}")
