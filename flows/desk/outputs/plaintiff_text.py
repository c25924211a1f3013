"""A Taiwanese case on a terminal: the sums first, then each plaintiff's account and reasons."""

from collections.abc import Iterator, Sequence

from extractors.language import Language, Words
from flows.desk.cases.plaintiffs import Head, Plaintiff, Solatium, Totals
from flows.desk.lookup.precedents import Precedent
from flows.desk.words.cautions import plaintiff_cautions
from flows.desk.words.labels import HEAD_WORDS
from flows.desk.words.values import day, stated
from flows.desk.words.workings import working_lines
from flows.output import Figure, figure, indented, indented_table
from ljp_engine.damages import Total
from ljp_engine.order import Order

_COMPARABLES_SHOWN = 3

# fmt: off
_TOTAL = Words("total", "合計")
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
# fmt: on


def describe_family(case: Totals, language: Language) -> str:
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
    lines = [indented_table(_titles(_BY_PLAINTIFF, language), rows)]
    if case.limit:
        lines.append("  " + _COVERED(language, limit=case.limit, sums=case.covered))
    blocks = ["\n".join(lines)]
    for plaintiff in family:
        table = [indented_table(_titles(_BY_HEAD, language), _account(plaintiff, language), 4)] * bool(plaintiff.heads)
        blocks.append("\n".join([indented([plaintiff.name]), *table, indented(_reasons(plaintiff, language), 4)]))
    return "\n\n".join(blocks)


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
    yield from (f"! {caution}" for caution in plaintiff_cautions(plaintiff, language))


def _solatium(solatium: Solatium, language: Language) -> Iterator[str]:
    factors = solatium.factors
    if solatium.main_factors:
        yield _FACTORS(language)
    yield from (f"  {part:>+11,}  {stated(name, factors, language)}" for name, part in solatium.main_factors)
    if solatium.comparables:
        yield _COMPARABLES(language)
    for precedent in solatium.comparables[:_COMPARABLES_SHOWN]:
        yield from _precedent(precedent, language)
    if factors["awarded_twd"]:
        yield _FIXED(language, amount=factors["awarded_twd"])


def _precedent(precedent: Precedent, language: Language) -> Iterator[str]:
    decided = day(precedent.decided_on, language) if precedent.decided_on else ""
    yield f"  {precedent.awarded_twd:>11,}  {precedent.citation}  {decided}".rstrip()
    values = {"claimed_twd": precedent.claimed_twd, "victim_fault_percent": precedent.fault_percent}
    sums = [stated(name, values, language) for name, value in values.items() if value]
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
