"""An estimate as an Excel workbook: a summary, the rows, and the working. No text ever becomes a formula or a link."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path

import xlsxwriter
from rich.cells import cell_len

from extractors.language import Choice, Language, Words, language_of, translated
from flows.desk.estimate import Estimate
from flows.desk.outputs.rows import claim_rows, listing, plaintiff_rows
from flows.desk.outputs.totals import PARTIAL, closing, totals_table
from flows.desk.words.columns import BASIS_IN_CHINESE, column_title
from flows.desk.words.labels import HEAD_WORDS, OUTCOME_WORDS
from flows.desk.words.lending import SCHEDULE_WORDS, entry_words
from flows.desk.words.values import label, show, worded
from flows.desk.words.workings import working_lines
from warehouse.schema.suits.lending import DEBT_SCHEDULE, DEBTS
from warehouse.schema.table import Row

_NUMBER = re.compile(r"(?:0|[1-9][0-9]{0,10}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3})(?:\.[0-9]{0,3}[1-9])?")
"""What keeps every digit as a number; 007 and long ids do not."""
_OF_A_DEBT = ("principal_due_cny", "interest_due_cny", "reckoned_to")
_SAMPLED, _NARROWEST, _WIDEST = 100, 8, 50

# fmt: off
_SUMMARY, _NOTES = Words("Summary", "摘要"), Words("Notes", "說明", "说明")
_PLAINTIFFS, _WORKING = Words("Plaintiffs", "原告明細"), Words("Working", "計算式")
_CLAIMS, _SCHEDULE = Words("Claims", "诉讼请求"), Words("Schedule", "本息计算表")
_TITLE = Words("Estimate of {day}", "判賠預估（{day}）", "案件预估（{day}）")
_LEFT_OUT, _NOTE = Words("not estimated", "未能估算"), Words("note", "備註", "备注")
_NOTE_TITLES = (Words("kind", "類別", "类别"), Words("message", "訊息", "信息"))
_WORKING_TITLES = (Words("case", "案件"), Words("plaintiff", "原告"), Words("head", "項目"), Words("sum", "金額"),
                   Words("working", "計算式"))
_CASE = Words("case", "案件")
# fmt: on


def write_workbook(estimate: Estimate, path: Path, lang: Choice) -> None:
    taiwan, mainland = (language_of(lang, mainland=each) for each in (False, True))
    main = taiwan if estimate.plaintiffs else mainland
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        book = _Book(workbook)
        book.sheet(_SUMMARY(main))
        book.line(_TITLE(main, day=estimate.on), bold=True)
        if estimate.total:
            titles, (*cases, total) = totals_table(estimate, taiwan)
            for line in [PARTIAL(taiwan)] * estimate.is_partial + closing(estimate, taiwan):
                book.line(line)
            book.table(titles, [total, *cases])
        if estimate.lending:
            names = ("case_id", *_OF_A_DEBT, "debt_note")
            book.table([column_title(name, mainland) for name in names], _debts(estimate, mainland))
        if estimate.plaintiffs:
            _add_rows(book, _PLAINTIFFS, list(plaintiff_rows(estimate, taiwan)), taiwan)
        if any(plaintiff.workings for plaintiff in estimate.plaintiffs):
            book.sheet(_WORKING(taiwan))
            book.table([title(taiwan) for title in _WORKING_TITLES], _workings(estimate, taiwan))
        if estimate.lending:
            _add_rows(book, _CLAIMS, list(claim_rows(estimate, mainland)), mainland)
            book.sheet(_SCHEDULE(mainland))
            book.table([title(mainland) for title in (_CASE, *SCHEDULE_WORDS.values())], _schedule(estimate, mainland))
        if estimate.problems or estimate.notes:
            book.sheet(_NOTES(main))
            kinds = ((_LEFT_OUT, estimate.problems), (_NOTE, estimate.notes))
            notes = [[kind(main), translated(each, main)] for kind, said in kinds for each in said]
            book.table([title(main) for title in _NOTE_TITLES], notes)


class _Book:
    """Writes downwards on the latest sheet."""

    def __init__(self, workbook: xlsxwriter.Workbook) -> None:
        self._workbook, style = workbook, workbook.add_format
        self._bold, self._heading = style({"bold": True}), style({"bold": True, "bg_color": "#E8EDF3", "bottom": 1})
        self._sum, self._day = style({"num_format": "#,##0"}), style({"num_format": "yyyy-mm-dd"})
        self._share = style({"num_format": "0%"})

    def sheet(self, name: str) -> None:
        self._sheet, self._row = self._workbook.add_worksheet(name), 0

    def line(self, text: str, *, bold: bool = False) -> None:
        self._sheet.write_string(self._row, 0, text, self._bold if bold else None)
        self._row += 1

    def table(self, titles: Sequence[str], rows: Sequence[Sequence[object]], plain: int = 0) -> None:
        """The first `plain` columns are the user's, whose numbers may be years or ids."""
        sheet = self._sheet
        if self._row:
            self._row += 1
        else:
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows), len(titles) - 1)
        for column, title in enumerate(titles):
            shown = [
                title,
                *(f"{each:,}" if type(each := row[column]) is int else str(each) for row in rows[:_SAMPLED]),
            ]
            sheet.set_column(column, column, min(max(_NARROWEST, *map(cell_len, shown)) + 3, _WIDEST))
            sheet.write_string(self._row, column, title, self._heading)
        for row in rows:
            self._row += 1
            for column, value in enumerate(row):
                if value is not None and value != "":
                    self._cell(column, value, is_plain=column < plain)
        self._row += 1

    def _cell(self, column: int, value: object, *, is_plain: bool) -> None:
        sheet, row = self._sheet, self._row
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value)
        elif isinstance(value, _Probability):
            sheet.write_number(row, column, float(value), self._share)
        elif isinstance(value, int | float):
            sheet.write_number(row, column, value, None if is_plain or isinstance(value, float) else self._sum)
        elif isinstance(value, date):
            sheet.write_datetime(row, column, value, self._day)
        elif is_plain and _NUMBER.fullmatch(text := str(value)):
            sheet.write_number(row, column, float(text.replace(",", "")), self._sum if "," in text else None)
        else:
            sheet.write_string(row, column, str(value))


class _Probability(float):
    pass


def _add_rows(book: _Book, name: Words, pairs: list[tuple[Row, Row]], language: Language) -> None:
    for _, results in pairs:
        results.update(
            {key: _Probability(results[key]) for key in ("p_reject", "p_partial", "p_support") if key in results}
        )
        if language != "en":
            _translate(results, language)
    theirs, ours, rows = listing(pairs)
    book.sheet(name(language))
    book.table([*theirs, *(column_title(column, language) for column in ours)], rows, plain=len(theirs))


def _translate(results: Row, language: Language) -> None:
    translations: dict[tuple[str, ...], Callable[[str, str], str]] = {
        ("basis",): lambda _, code: BASIS_IN_CHINESE[code],
        ("kind", "input_kind"): lambda name, code: show(name, code, language),
        ("outcome", "balanced_outcome"): lambda _, code: OUTCOME_WORDS[code](language),
        ("facts", "uncertain_facts", "out_of_range_factors"): lambda _, names: "、".join(
            label(name, language) for name in re.split("[;,] ?", names)
        ),
    }
    for columns, translate in translations.items():
        results.update({name: translate(name, results[name]) for name in columns if results.get(name)})
    results.pop("reason", None)  # the cautions have it in Chinese


def _debts(estimate: Estimate, language: Language) -> list[list[object]]:
    return [
        [case, *map(debt.get, _OF_A_DEBT), worded(debt, "note", language)]
        for case, debt in _of_each_case(estimate, DEBTS.name)
    ]


def _schedule(estimate: Estimate, language: Language) -> list[list[object]]:
    return [
        [case, *map((line | {"entry": entry_words(line["entry"], language)}).get, SCHEDULE_WORDS)]
        for case, line in _of_each_case(estimate, DEBT_SCHEDULE.name)
    ]


def _of_each_case(estimate: Estimate, table: str) -> Iterable[tuple[str, Row]]:
    return ((case.row["case_id"], row) for case in estimate.lending for row in case.rows[table])


def _workings(estimate: Estimate, language: Language) -> list[list[object]]:
    return [
        [plaintiff.case, plaintiff.name, HEAD_WORDS[working.head](language), None if step else working.amount, line]
        for plaintiff in estimate.plaintiffs
        for working in plaintiff.workings
        for step, line in enumerate(working_lines(working, language))
    ]
