"""The totals of an estimate and the words that go with them, for the terminal and the workbook alike."""

from extractors.language import Language, Words
from flows.desk.cases.plaintiffs import Totals
from flows.desk.estimate import Estimate
from flows.desk.words.cautions import ASSOCIATION

# fmt: off
PARTIAL = Words("The total is partial: it leaves out what could not be estimated.",
                "總計僅為部分：不含未能估算之案件。")
_TOTAL = {False: Words("total", "總計"), True: Words("total (partial)", "總計（部分）")}
_TITLES = (
    Words("case", "案件"), Words("plaintiffs", "人數"), Words("likely order", "預估判賠"),
    Words("mean (reserve)", "期望值（準備金）"), Words("80% from", "80% 下限"), Words("80% to", "80% 上限"),
    Words("likely solatium", "預估慰撫金"),
)
_COVERED = (Words("mean within limit", "保額內期望值"), Words("within limit, 80% to", "保額內 80% 上限"))
_CLOSING = (
    Words("The likely order is the median: (heads allowed) × (1 − victim's fault) − sums received, at most the prayer.",
          "預估判賠為中位數：各項准許金額 ×（1 − 與有過失）− 已受領金額，以聲明為限。"),
    Words("Only means add up: reserve by them. The solatium is also predicted by itself, before any deduction.",
          "僅期望值可以相加，準備金請以期望值為準。「慰撫金」欄為單獨預估、尚未扣減之金額。"),
    Words("Sums are in TWD, without interest or costs. Models: {models}.",
          "金額為新臺幣，不含利息及訴訟費用。模型：{models}。"),
    ASSOCIATION,
)
# fmt: on


def totals_table(
    estimate: Estimate, language: Language, most: int | None = None
) -> tuple[list[str], list[list[object]]]:
    """The titles, a row for each of the first cases, and the total of all."""
    assert estimate.total
    titles = (*_TITLES, *(_COVERED if estimate.total.covered else ()))
    rows = [_row(case.plaintiffs[0].case, case) for case in list(estimate.cases.values())[:most]]
    return [title(language) for title in titles], [*rows, _row(_TOTAL[estimate.is_partial](language), estimate.total)]


def closing(estimate: Estimate, language: Language) -> list[str]:
    predictions = (
        row for each in estimate.plaintiffs for row in (each.order, *(one.prediction for one in each.solatia))
    )
    models = ", ".join(sorted({row["model_version"] for row in predictions}))
    return [line(language, models=models) for line in _CLOSING]


def _row(name: str, totals: Totals) -> list[object]:
    covered = (totals.covered.expected, totals.covered.high) if totals.covered else ()
    return [name, len(totals.plaintiffs), *totals.left_to_pay, totals.solatium.predicted, *covered]
