"""The formulas against the calculations that real judgments quote.

python -m benchmarks.formulas_accuracy [--misses]

Each calculation is redone from its stated terms alone, never from the coefficients or steps that the judgment prints.
"""

import re
import sys
import unicodedata
from collections import defaultdict
from datetime import date
from typing import NamedTuple

from benchmarks.keys import DATA, held_out
from ljp_engine.formulas import depreciation
from ljp_engine.formulas.hoffmann import coefficient, dollars, periods_between
from warehouse.schema.records import Document
from warehouse.sources import read

FILES = ("death.zip", "injury.parquet", "more.zip", "other.zip")

_SUM = r"\d[\d,]*(?:\.\d+)?"
_MONTH = r"([1-9]\d\d?)年([1-9]|1[0-2])月"
_DAY = rf"{_MONTH}([1-9]|[12]\d|3[01])日"
_ANNUITY = re.compile(
    rf"核計其金額為(?:新[臺台]幣)?(?P<amount>{_SUM})元[【\[〔(]計算方?式為?:[(\[]?(?P<payment>{_SUM})[×x]\d+\.\d+"
    rf"(?:\+\((?P=payment)[×x](?P<part>0\.\d+)\)[×x]\([\d.]+-[\d.]+\))?[)\]]?(?:÷(?P<shared>\d+))?=[\d,.]+。"
    r"其中[\d.]+為(?P<unit>[年月])別單利[^第]{2,9}第(?P<whole>\d+)[年月]霍夫曼累計係數(?P<rest>[^】〕]{0,130})"
)
_PART = re.compile(r"之比例\((?:(?P<shares>\d+/\d+(?:\+\d+/\d+)?)=|(?:[\d.]+×12=)?\d+(?P<decimal>\.\d+)\[)")
_SPAN = re.compile(rf"自{_DAY}起?,?(?:計?算)?至{_DAY}")
_STRAIGHT = re.compile(
    rf"即(?P<cost>{_SUM})÷\((?P<life>[345])\+1\).{{20,110}}?×1/(?P=life)×\((?:(?P<years>\d+)\+)?(?P<months>\d+)/12\)"
    rf".{{20,70}}?即(?P=cost)-{_SUM}=(?P<value>{_SUM})"
)
_YEAR = rf"第\d+年折舊值({_SUM})×(0\.\d{{3}})(?:×\((\d+)/12\))?={_SUM}"
_YEAR += rf"第\d+年折舊後價值{_SUM}-{_SUM}=(\d{{1,3}}(?:,\d{{3}})+|\d+)"
_DECLINING = re.compile(rf"(?=第1年){_YEAR}(?:(?!第1年){_YEAR})*")
_WORN_OUT = re.compile(rf"計算式:({_SUM})元?[×x](?:1/10|0\.1|10%)=({_SUM})")
_USED = re.compile(rf"出廠日(?:即?民國)?{_MONTH}(?!\d).{{0,40}}?{_DAY},已使用(?:(\d+)年)?(?:(\d+)個?月)?,")


class Quoted(NamedTuple):
    kind: str
    doc_id: str
    theirs: int
    ours: int
    passage: str


def _number(text):
    return float(text.replace(",", "").rstrip("."))


def _roc(year, month, day):
    return date(int(year) + 1911, int(month), int(day))


def _annuities(text):
    for match in _ANNUITY.finditer(text):
        part, stated = 0, _PART.search(match["rest"])
        if match["part"] and not stated:
            continue  # the publisher blanks long decimals, so the part must be stated another way
        if match["part"]:
            shares = (share.split("/") for share in (stated["shares"] or "").split("+") if share)
            part = float(stated["decimal"] or 0) + sum(int(days) / int(length) for days, length in shares)
        per_year = 1 if match["unit"] == "年" else 12
        payment = _number(match["payment"]) / int(match["shared"] or 1)
        ours = dollars(payment * coefficient(int(match["whole"]) + part % 1, per_year))
        kind = f"Hoffmann, by the {'year' if per_year == 1 else 'month'}"
        yield kind, _number(match["amount"]), ours, match[0]
        if span := [*_SPAN.finditer(text, max(match.start() - 160, 0), match.start())][-1:]:
            periods = periods_between(_roc(*span[0].groups()[:3]), _roc(*span[0].groups()[3:]), per_year)
            ours = dollars(payment * coefficient(periods, per_year))
            yield "Hoffmann, from two dates", _number(match["amount"]), ours, span[0][0] + match[0]


def _depreciations(text):
    lives = depreciation.LIVES.values()
    for match in _STRAIGHT.finditer(text):
        life = next(life for life in lives if life.years == int(match["life"]))
        months = 12 * int(match["years"] or 0) + int(match["months"])
        ours = depreciation.straight_line(int(_number(match["cost"])), life, months)
        yield "straight line", _number(match["value"]), ours, match[0]
    for match in _DECLINING.finditer(text):
        years = re.findall(_YEAR, match[0])
        if life := next((life for life in lives if life.declining_rate == float(years[0][1])), None):
            months = sum(int(year[2] or 12) for year in years)
            ours = depreciation.declining_balance(int(_number(years[0][0])), life, months)[-1]
            yield "declining balance", _number(years[-1][3]), ours, match[0]
    for match in _WORN_OUT.finditer(text):
        if "耐用年" in text[max(match.start() - 150, 0) : match.start()]:
            ours = depreciation.declining_balance(int(_number(match[1])), depreciation.LIVES["car"], 999)[-1]
            yield "past the useful life", _number(match[2]), ours, match[0]
    for match in _USED.finditer(text):
        year, month, *accident, years, months = match.groups("0")
        ours = depreciation.months_used(_roc(year, month, 15), _roc(*accident))
        yield "months of use, from two dates", 12 * int(years) + int(months), ours, match[0]


def harvest(files=FILES):
    seen = set()
    for document in (each for name in files for each in read(DATA / "taiwan" / name) if isinstance(each, Document)):
        if document.doc_id not in seen and ("霍夫曼" in document.text or "折舊" in document.text):
            seen.add(document.doc_id)
            text = unicodedata.normalize("NFKC", "".join(document.text.split()))
            for kind, theirs, ours, passage in (*_annuities(text), *_depreciations(text)):
                yield Quoted(kind, document.doc_id, round(theirs), ours, passage)


def main():
    by_kind = defaultdict(list)
    for quoted in harvest():
        by_kind[quoted.kind].append(quoted)
        if "--misses" in sys.argv and quoted.ours != quoted.theirs and not held_out(quoted.doc_id):
            print(quoted)
    for kind, found in sorted(by_kind.items()):
        aside = [each for each in found if held_out(each.doc_id)]
        exact, near = (sum(abs(each.ours - each.theirs) <= off for each in found) / len(found) for off in (0, 1))
        print(
            f"{kind:32}{len(found):5} quoted  {exact:6.1%} exact  {near:6.1%} within 1  "
            f"set aside: {sum(each.ours == each.theirs for each in aside)} of {len(aside)} exact"
        )


if __name__ == "__main__":
    main()
