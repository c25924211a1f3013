"""Whole runs through `ljp`, each beside its baseline.

python -m benchmarks.pipeline [PATH...] [--scale 1] [--folder KEEP_INPUTS_HERE]
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import duckdb

from benchmarks.corpus import MONTH_DOCUMENTS, write_mainland_csv, write_month
from benchmarks.measuring import LJP, best_seconds, measure, show
from benchmarks.readers_speed import bare_rar, bare_zip
from flows.orchestration.api import QUIET
from tests.running import rows
from warehouse.intake import PART_WEIGHT

EMPTY_FLOW = "from prefect import flow\nflow(lambda: None, name='empty')()"


class Bench:
    def __init__(self, inputs, scratch, scale):
        self.inputs, self.scratch, self.scale = inputs, scratch, scale
        self.blank = scratch / "blank"
        measure(LJP, "nightly", "--home", self.blank)
        self.start_up = best_seconds(2, LJP, "nightly", "--home", self.blank)

    def month_file(self, name, scale=None):
        path = self.inputs / name
        return path if path.exists() else write_month(path, scale or self.scale)

    def copy(self, home):
        shutil.rmtree(self.scratch / "home", ignore_errors=True)
        return shutil.copytree(home, self.scratch / "home")

    def backfill(self, *paths, into=None):
        """Less the start-up, which is what a night with nothing new takes."""
        run = measure(LJP, "backfill", *paths, "--home", self.copy(into or self.blank))
        return run._replace(seconds=run.seconds - self.start_up)

    def loaded(self):
        home = self.scratch / "loaded"
        if not home.exists():
            self.backfill(self.month_file("202101.zip"))
            (self.scratch / "home").rename(home)
        return home

    def month(self):
        for name, bare in (("202101.zip", bare_zip), ("202101.rar", bare_rar)):
            path, started = self.month_file(name), time.perf_counter()
            count = sum(1 for _ in bare(path))
            floor, run = time.perf_counter() - started, self.backfill(path)
            figure = f"{run.seconds:.1f} s, {run.seconds / floor:.2f}x, {run.peak_mb:.0f} MB"
            show(f"{count:,} documents as {path.suffix}", figure, f"{floor:.1f} s to unpack and parse", "3x, 2 GB")

    def ten_months(self):
        paths = [self.month_file(f"2021{month:02}.zip") for month in range(1, 11)]
        one, ten = self.backfill(paths[0]), self.backfill(*paths)
        figure = f"{ten.seconds:.0f} s, {ten.seconds / one.seconds:.1f}x, {ten.peak_mb:.0f} MB"
        show("ten months", figure, f"one month: {one.seconds:.1f} s, {one.peak_mb:.0f} MB", "11x, memory flat")
        self.disk()

    def workers(self):
        self.backfill(*(self.month_file(f"2021{month:02}.zip") for month in range(1, 4)))
        home, seconds = self.scratch / "home", {}
        for count in (1, 2):
            with duckdb.connect(home / "warehouse.duckdb") as warehouse:
                warehouse.execute("UPDATE kept SET extractor_version = 'earlier'")
            measure(LJP, "nightly", "--home", home, "--workers", count)
            [(seconds[count],)] = rows(home, "SELECT arg_max(extract_seconds, run_no) FROM runs")
        figure = f"{seconds[2]:.1f} s, {seconds[1] / seconds[2]:.2f}x as fast"
        show("extraction on two workers", figure, f"one worker: {seconds[1]:.1f} s", "1.7x")

    def night(self):
        """The large warehouse is a loaded month, repeated under new ids with its share of kept documents."""
        large = self.repeated("large", round(2_000_000 / MONTH_DOCUMENTS + 0.5))
        night = self.month_file("202212.zip", 1000 / MONTH_DOCUMENTS)
        into_empty, into_large = (
            min(self.backfill(night, into=home).seconds for _ in range(2)) + self.start_up
            for home in (self.blank, large)
        )
        [(seen,)] = rows(large, "SELECT count(*) FROM documents")
        figure = f"{into_large:.1f} s, {into_large / into_empty:.2f}x"
        show(f"1,000 documents into {seen:,}", figure, f"into an empty home: {into_empty:.1f} s", "1.3x")

    def idle(self):
        env = os.environ | QUIET | {"PREFECT_HOME": str(self.scratch / "prefect")}
        empty = best_seconds(3, sys.executable, "-c", EMPTY_FLOW, env=env)
        idle = best_seconds(2, LJP, "nightly", "--home", self.loaded())
        show("a night with nothing new", f"{idle:.1f} s, {idle / empty:.2f}x", f"an empty flow: {empty:.1f} s", "1.3x")

    def commands(self):
        python = f"Python starts in {best_seconds(5, sys.executable, '-c', 'pass'):.2f} s"
        show("ljp --help", f"{best_seconds(5, LJP, '--help'):.2f} s", python, "0.3 s")
        show("ljp status", f"{best_seconds(3, LJP, 'status', '--home', self.loaded()):.2f} s", python, "none")

    def mainland(self):
        path = self.inputs / "mainland.csv"
        if not path.exists():
            write_mainland_csv(path, 1000 * self.scale)
        run = self.backfill(path)
        [(read, kept)] = rows(
            self.scratch / "home", "SELECT read_count, kept_count FROM runs ORDER BY run_no DESC LIMIT 1"
        )
        figure = f"{run.seconds:.0f} s, {run.peak_mb:.0f} MB ({run.largest_mb:.0f} in one)"
        show(f"a CSV of {path.stat().st_size / 1e6:.0f} MB", figure, f"{read:,} rows, {kept:,} kept", "1.5 GB")
        self.disk()

    def disk(self):
        home = self.scratch / "home"
        parts = {"warehouse": "warehouse.duckdb", "texts": "texts/*", "published": "published/*/*.parquet"}
        sizes = {name: sum(path.stat().st_size for path in home.glob(glob)) / 1e6 for name, glob in parts.items()}
        print("    on disk:", ", ".join(f"{name} {size:.0f} MB" for name, size in sizes.items()))

    def repeated(self, name, times):
        home = shutil.copytree(self.loaded(), self.scratch / name)
        with duckdb.connect(home / "warehouse.duckdb") as warehouse:
            [(parts,)] = warehouse.sql("SELECT max(part) + 1 FROM documents").fetchall()
            columns = "SELECT table_name, list(column_name) FROM information_schema.columns GROUP BY 1"
            for table, names in warehouse.sql(columns).fetchall():
                if "doc_id" in names and "part" in names:
                    ids = [f"{n} || '-' || copy AS {n}" for n in names if n.endswith(("doc_id", "case_id", "_hash"))]
                    changes = ", ".join([*ids, f"part + copy * {parts} AS part"])
                    copies = f"SELECT t.* REPLACE ({changes}) FROM {table} t, range(1, {times}) r(copy) ORDER BY copy"
                    warehouse.execute(f"INSERT INTO {table} {copies}")
                    if table != "kept":
                        warehouse.execute(f"INSERT INTO dirty SELECT DISTINCT '{table}', part FROM {table}")
            added = (times - 1) * parts * PART_WEIGHT
            warehouse.execute(f"UPDATE meta SET value = value + {added} WHERE name = 'part_weight'")
        measure(LJP, "nightly", "--home", home)
        return home


PATHS = ("month", "ten_months", "workers", "night", "idle", "commands", "mainland")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", metavar="PATH", help=f"any of {', '.join(PATHS)}; by default all")
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full sizes")
    parser.add_argument("--folder", type=Path, help="keep the inputs here, and use those already there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.folder or Path(scratch), Path(scratch), options.scale)
        for path in options.paths or PATHS:
            getattr(bench, path)()


if __name__ == "__main__":
    main()
