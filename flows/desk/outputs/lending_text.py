"""A mainland case on a terminal: the sum owed and the findings first, then the schedule."""

from collections.abc import Iterator

from extractors.language import Language, Words
from flows.desk.cases.lending import LendingCase
from flows.desk.estimate import Estimate
from flows.desk.lookup.lending_precedents import LendingPrecedent
from flows.desk.words.cautions import claim_cautions
from flows.desk.words.labels import OUTCOME_WORDS
from flows.desk.words.lending import SCHEDULE_WORDS, entry_words, finding_words
from flows.desk.words.values import day, label, show, worded
from flows.output import Figure, figure, indented, indented_table
from warehouse.schema.suits.lending import CLAIM_FINDINGS, DEBT_SCHEDULE
from warehouse.schema.table import Row

_QUOTED = 40
_LINES_SHOWN, _COMPARABLES_SHOWN = 60, 3

# fmt: off
_OWED = Words("Owed on {day}: principal {principal}, interest {interest}",
              "截至{day}应还：本金 {principal}，利息 {interest}")
_TOGETHER = Words(", together {total}", "，合计 {total}")
_YUAN, _UNKNOWN = Words("{amount:,} yuan", "{amount:,} 元"), Words("cannot be worked out", "无法计算")
_ASSUMED = Words("The draft is undated, and is judged as filed on {day}.", "诉状未署日期，按{day}起诉计算。")
_CLAIM = Words(
    "Claim {number}, {kind}: {outcome} (in full {support:.0%}, in part {partial:.0%}, rejected {reject:.0%})",
    "诉请{number}（{kind}）：{outcome}（支持 {support:.0%}，部分支持 {partial:.0%}，驳回 {reject:.0%}）")
_SCHEDULE = Words("Schedule", "本息计算表")
_MORE = Words("And {count:,} more lines: see --out FILE.xlsx.", "另有 {count:,} 行，请见 --out 输出的 .xlsx。")
_COMPARABLES = Words("Comparables", "类案")
_FACTS = Words("Facts that the court is expected to find", "预计法院认定的事实")
_UNCERTAIN = Words(" (uncertain)", "（存疑）")
# fmt: on


def describe_lending(estimate: Estimate, case: LendingCase, language: Language) -> str:
    doc_id = case.row["doc_id"]
    cautions = claim_cautions([claim.prediction for claim in case.claims if claim.prediction], language)
    blocks = [
        indented(_owed(case.debt, language) if case.debt else ()),
        indented(_claims(case, case.rows[CLAIM_FINDINGS.name], language)),
        _schedule(case.rows[DEBT_SCHEDULE.name], language),
        indented(_precedents(estimate.lending_precedents.get(doc_id, []), language)),
        indented([*_facts(case, language), *(f"! {caution}" for caution in cautions)]),
    ]
    return "\n\n".join(filter(None, blocks))


def _owed(debt: Row, language: Language) -> Iterator[str]:
    def yuan(amount: int | None) -> str:
        return _UNKNOWN(language) if amount is None else _YUAN(language, amount=amount)

    principal, interest = debt["principal_due_cny"], debt["interest_due_cny"]
    together = _TOGETHER(language, total=yuan(principal + interest)) if principal and interest else ""
    yield (
        _OWED(language, day=day(debt["reckoned_to"], language), principal=yuan(principal), interest=yuan(interest))
        + together
    )
    if debt["filed_basis"] == "assumed":
        yield _ASSUMED(language, day=day(debt["filed_on"], language))
    if note := worded(debt, "note", language):
        yield f"! {note}"


def _claims(case: LendingCase, findings: list[Row], language: Language) -> Iterator[str]:
    for claim in case.claims:
        if prediction := claim.prediction:
            number, text = claim.row["claim_no"], claim.row["text"]
            kind = show("kind", claim.row["kind"], language)
            outcome = OUTCOME_WORDS[prediction["outcome"]](language)
            chances = {name: prediction[f"p_{name}"] for name in OUTCOME_WORDS}
            yield _CLAIM(language, number=number, kind=kind, outcome=outcome, **chances)
            yield "  " + text[:_QUOTED] + "…" * (len(text) > _QUOTED)
            yield from (f"  {finding_words(each, language)}" for each in findings if each["claim_no"] == number)


def _schedule(lines: list[Row], language: Language) -> str:
    if not lines:
        return ""
    names = [name for name in SCHEDULE_WORDS if any(line[name] is not None for line in lines)]
    names = names[len({line["loan_no"] for line in lines}) == 1 and "loan_no" in names :]
    rows = [[_cell(name, line[name], language) for name in names] for line in lines[:_LINES_SHOWN]]
    table = indented_table([SCHEDULE_WORDS[name](language) for name in names], rows, 4)
    more = [indented([_MORE(language, count=len(lines) - _LINES_SHOWN)], 4)] * (len(lines) > _LINES_SHOWN)
    return "\n".join([indented([_SCHEDULE(language)]), table, *more])


def _cell(name: str, value: object, language: Language) -> object:
    if name == "entry":
        return entry_words(str(value), language)
    return figure(value) if isinstance(value, int) else Figure(f"{value:g}") if isinstance(value, float) else value


def _precedents(precedents: list[LendingPrecedent], language: Language) -> Iterator[str]:
    if precedents:
        yield _COMPARABLES(language)
    for each in precedents[:_COMPARABLES_SHOWN]:
        yield f"  {each.citation}  {day(each.decided_on, language) if each.decided_on else ''}".rstrip()
        yield from (f"    {line}" for line in (each.terms(language), each.outcome(language)) if line)


def _facts(case: LendingCase, language: Language) -> Iterator[str]:
    if likely := [fact for fact in case.facts if fact["band"] not in (None, "unlikely")]:
        yield _FACTS(language)
    for fact in sorted(likely, key=lambda fact: -fact["probability"]):
        name = label(fact["fact"], language)
        yield f"  {fact['probability']:>4.0%}  {name}" + _UNCERTAIN(language) * (fact["band"] == "uncertain")
