"""The commands of a person at a desk, on small and large inputs, each as a multiple of a baseline in the same run.

python -m benchmarks.desk_speed [HOME]

HOME holds real judgments of both jurisdictions; without it they are loaded first. The large home repeats their rows.
It prints a table in Markdown: seconds on the clock, and the processor's, for the whole command.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import desk_inputs as inputs
from benchmarks.keys import DATA
from benchmarks.measuring import LJP
from flows import engine
from flows.errors import SOME_REFUSED
from flows.home import Home
from warehouse.query import query

ROWS, COMPLAINTS = 10_000, 1000
_REPEATED_UNDER = 2.5
"""A command of fewer seconds runs twice, and the better run counts."""


class Time(NamedTuple):
    clock: float
    processor: float


def timed(*command):
    runs = []
    while not runs or (len(runs) < 2 and runs[0].clock < _REPEATED_UNDER):
        before, started = _processor_seconds(), time.perf_counter()
        done = subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        assert done.returncode in (0, SOME_REFUSED), done.stderr.decode()
        runs.append(Time(time.perf_counter() - started, _processor_seconds() - before))
    return min(runs)


def python(code):
    return timed(sys.executable, "-c", code)


def ljp(home, *arguments):
    return timed(LJP, *arguments, "--home", home.root)


def show(path, ours, beside, baseline):
    ratio = f"{ours.clock / baseline.clock:.1f} × {beside} ({baseline.clock:.1f} s)"
    print(f"| {path} | {ours.clock:.1f} s | {ours.processor:.1f} s | {ratio} |", flush=True)
    return ours


def time_sheets(folder, small, large):
    none, out = Home.at(folder / "none"), folder / "out"
    imports = python("import numpy, pyarrow.compute, duckdb")

    def estimate(home, sheet, suffix=".csv"):
        return ljp(home, "estimate", sheet, "--out", out.with_suffix(suffix))

    def injured(diagnoses):
        return inputs.write_injured(folder / "injured.csv", diagnoses)

    real, bereaved = inputs.real_diagnoses(small, ROWS), inputs.write_bereaved(folder / "bereaved.csv", ROWS)
    one = estimate(none, inputs.write_bereaved(folder / "one.csv", 1))
    show("`estimate`: one bereaved plaintiff", one, "importing NumPy, Arrow and DuckDB", imports)
    one_injured = show("one injured plaintiff", estimate(none, injured(real[:1])), "one bereaved", one)
    short = estimate(none, injured(inputs.short_diagnoses(ROWS)))
    show(f"{ROWS:,} injured, with short diagnoses", short, "one of them", one_injured)
    alone = show("the same with real diagnoses", estimate(none, injured(real)), "one of them", one_injured)
    show(f"the same among {inputs.DECIDED:,} decided", estimate(large, injured(real)), "no home", alone)
    as_csv = show(f"{ROWS:,} bereaved, a third with a formula", estimate(none, bereaved), "one of them", one)
    show("the same as JSON", ljp(none, "estimate", bereaved, "--format", "json"), "CSV", as_csv)
    show("the same as a page", estimate(none, bereaved, ".html"), "CSV", as_csv)
    show("the same as a workbook", estimate(none, bereaved, ".xlsx"), "CSV", as_csv)


def time_complaints(folder, small, complaints):
    for kind, many in complaints.items():
        page = ljp(small, "estimate", many / "0.txt", "--out", folder / "out.html")
        show(f"one {kind} complaint, as a page", page, "`extract`", timed(LJP, "extract", many / "0.txt"))
        book = ljp(small, "estimate", many, "--out", folder / "out.xlsx")
        show(f"{COMPLAINTS:,} of them, as a workbook", book, "`extract`", timed(LJP, "extract", many))


def time_similar(folder, small, large, complaints):
    injury, lending = (f"0-{_first(small, items)}" for items in ("injury_factors", "cases"))
    where, sheet = ("--where", "year > 2015 AND judge NOT NULL"), folder / "sixty.csv"
    asked = {
        "injury_factors": {
            f"`similar` among {inputs.DECIDED:,}: a stored injury": [injury],
            "with `--where`": [injury, *where],
            "with `--words`, a common one": [injury, "--words", "手術"],
            "a complaint over an injury": [complaints["Taiwanese"] / "0.txt"],
            "60 plaintiffs, and a word that no judgment holds": [sheet, "--words", "獨角獸"],
        },
        "cases": {"a stored lending case": [lending], "a lending complaint": [complaints["lending"] / "0.txt"]},
    }
    inputs.write_injured(sheet, inputs.real_diagnoses(small, 60))
    for items, paths in asked.items():
        bare = python(f"import duckdb; duckdb.sql(\"FROM '{large.published}/{items}/*.parquet'\").to_arrow_table()")
        for path, arguments in paths.items():
            show(path, ljp(large, "similar", *arguments), "reading the table", bare)


def time_pages(folder, small, large):
    out = ("--out", folder / "out.html")
    for path, items in {"`explain` in that home: an injury": "injury_factors", "a lending case": "cases"}.items():
        doc_id = _first(small, items)
        in_small = ljp(small, "explain", doc_id, *out)
        show(path, ljp(large, "explain", f"0-{doc_id}", *out), "the small home", in_small)
    show("`report` on it", ljp(large, "report", *out), "the small home", ljp(small, "report", *out))


def time_sql(large):
    files, rows = large.published / "head_predictions", query(large.published, "SELECT count(*) FROM head_predictions")
    aggregate = "SELECT head, avg(predicted_twd), quantile_cont(high_twd - low_twd, 0.5) FROM {} GROUP BY 1"
    bare = python(f"import duckdb; duckdb.sql({aggregate.format(repr(f'{files}/*.parquet'))!r}).fetchall()")
    ours = ljp(large, "sql", aggregate.format("head_predictions"))
    show(f"`sql`: an aggregate of {rows[0][0].as_py():,} rows", ours, "DuckDB alone", bare)
    bare = python(f"import pandas, sys; pandas.read_parquet('{files}').to_csv(sys.stdout)")
    show("those rows as CSV", ljp(large, "sql", "FROM head_predictions", "--format", "csv"), "pandas", bare)


def _first(home, items):
    decided = f"SELECT min(doc_id) FROM {items} WHERE status IN ('assessed', 'decided')"
    return query(home.published, decided)[0][0].as_py()


def _processor_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        small, large = Home.at(sys.argv[1] if sys.argv[1:] else folder / "small"), Home.at(folder / "large")
        if not sys.argv[1:]:
            engine.backfill([DATA / "taiwan/injury.parquet", DATA / "mainland/lending.csv"], small)
        inputs.enlarge(small, large)
        complaints = {
            "Taiwanese": inputs.write_taiwanese_complaints(folder / "taiwan", small, COMPLAINTS),
            "lending": inputs.write_lending_complaints(folder / "lending", COMPLAINTS),
        }
        print("| path | on the clock | processor time | beside |\n|---|--:|--:|---|")
        time_sheets(folder, small, large)
        time_complaints(folder, small, complaints)
        time_similar(folder, small, large, complaints)
        time_pages(folder, small, large)
        time_sql(large)


if __name__ == "__main__":
    main()
