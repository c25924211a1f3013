"""`ljp sql` on a million predictions, and `ljp estimate`, each beside the least that could do the same.

python -m benchmarks.desk_speed

Each figure is the best of a few runs of the whole command, on invented rows.
"""

import random
import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import LJP, measure, show
from flows.home import Home
from warehouse.publish import swap, write_changes
from warehouse.store import Store

PREDICTIONS = 1_000_000
DECIDED = 20_000
PARTITIONS = 50
AGGREGATE = (
    "SELECT model_version, count(*), avg(predicted_twd), quantile_cont(high_twd - low_twd, 0.5) FROM {} GROUP BY 1"
)
_INVENTED = f"""(SELECT 'TCDV,112,示,' || (n // 2) || ',20240101,1' AS doc_id, n % 2 + 1 AS plaintiff_no,
                        n * {PARTITIONS} // {PREDICTIONS} AS part, (500000 + hash(n) % 2000000)::BIGINT AS twd, n
                 FROM range({PREDICTIONS}) t(n))"""


def publish_invented(home):
    home.scratch.mkdir(parents=True)
    store = Store(home.warehouse, home.scratch, 768)
    columns = {
        "documents": "DISTINCT doc_id, part, 'assessed' AS status",
        "factors": f"""doc_id, plaintiff_no, part, doc_id AS case_id, if(n < {DECIDED}, 'assessed', 'open') AS status,
                       2 * twd AS claimed_twd, twd AS awarded_twd, twd % 90 AS victim_age, 'child' AS relation""",
        "damages_predictions": """doc_id, plaintiff_no, part, twd AS predicted_twd, twd // 2 AS low_twd,
                                  2 * twd AS high_twd, 'invented' AS model_version, false AS in_training""",
    }
    for table, selected in columns.items():
        store.rows(f"INSERT INTO {table} BY NAME SELECT {selected} FROM {_INVENTED}")
        store.rows(f"INSERT INTO dirty SELECT '{table}', range FROM range({PARTITIONS})")
    write_changes(store, home.published)
    swap(store, home.published)
    store.close()


def write_sheet(path, families):
    draw = random.Random(0).randint
    rows = [
        f"{case},{relation},{draw(100, 400)}萬,{age},高中,30%,66萬"
        for case, age in enumerate(draw(5, 90) for _ in range(families))
        for relation in ("配偶", "長子", "長女")
    ]
    path.write_text("\n".join(["案件,關係,請求金額,被害人年齡,學歷,被害人過失,強制險", *rows]), encoding="utf-8")
    return path


def write_injuries(path, plaintiffs):
    chance = random.Random(0)
    injuries = [f"{side}{site}{kind}" for side in "左右" for site in ("膝", "脛骨", "手") for kind in ("骨折", "挫傷")]
    rows = [
        f"{case},{'、'.join(chance.sample(injuries, chance.randint(1, 4)))},{chance.randint(5, 200)}萬,"
        + ",".join(str(chance.randint(1000, 300_000)) for _ in range(4))
        for case in range(plaintiffs)
    ]
    path.write_text("\n".join(["案件,傷勢,請求慰撫金,醫療費,看護費,不能工作損失,強制險", *rows]), encoding="utf-8")
    return path


def timed(*command, repeats=3):
    """Processor time too, since it changes less on a busy machine."""
    runs = []
    for _ in range(repeats):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        seconds = measure(*command).seconds
        runs.append((seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before))
    seconds, cpu = map(min, zip(*runs, strict=True))
    return f"{seconds:.2f} s ({cpu:.2f} s CPU)"


def python(code, repeats=3):
    return timed(sys.executable, "-c", code, repeats=repeats)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        home = Home.at(folder / "home")
        publish_invented(home)
        at, files = ("--home", home.root), home.published / "damages_predictions"
        bare = AGGREGATE.format(f"'{files}/*.parquet'")
        in_duckdb = python(f"import duckdb; print(duckdb.sql({bare!r}).fetchall())")
        show("sql: SELECT 1", timed(LJP, "sql", "SELECT 1", *at), f"import duckdb: {python('import duckdb')}", "0.7 s")
        show(
            "sql: aggregate a million",
            timed(LJP, "sql", AGGREGATE.format("damages_predictions"), *at),
            f"bare DuckDB: {in_duckdb}",
            "1 s",
        )
        show(
            "sql: a million rows as CSV",
            timed(LJP, "sql", "FROM damages_predictions", "--format", "csv", *at, repeats=1),
            "pandas: " + python(f"import pandas, sys; pandas.read_parquet('{files}').to_csv(sys.stdout)", 1),
            "none",
        )
        imports = f"import NumPy, Arrow: {python('import numpy, pyarrow.compute')}"
        family = write_sheet(folder / "family.csv", 1)
        show("estimate: a family, no home", timed(LJP, "estimate", family, "--home", folder / "none"), imports, "4 s")
        show(f"  among {DECIDED:,} comparables", timed(LJP, "estimate", family, *at), imports, "4 s")
        injury = folder / "injury.csv"
        injury.write_text("傷勢,請求金額\n左脛骨骨折、腦震盪,50萬\n", encoding="utf-8")
        show(
            "estimate: a diagnosis",
            timed(LJP, "estimate", injury, *at),
            f"import spaCy: {python('import spacy')}",
            "4 s",
        )
        books = {"bereaved": write_sheet(folder / "a.csv", 3333), "injured": write_injuries(folder / "b.csv", 10_000)}
        for harm, book in books.items():
            for name, place in (("no home", folder / "none"), ("with comparables", home.root)):
                command = (LJP, "estimate", book, "--out", folder / "out.csv", "--home", place)
                show(f"estimate: 10,000 {harm}, {name}", timed(*command, repeats=1), "", "6 s")


if __name__ == "__main__":
    main()
