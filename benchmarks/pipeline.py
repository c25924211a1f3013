"""Whole runs through `ljp`, each beside its baseline.

python -m benchmarks.pipeline [PATH... | --quick] [--scale 1] [--folder KEEP_INPUTS_HERE]
"""

import argparse
import os
import resource
import shutil
import sys
import tempfile
import time
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import duckdb

from benchmarks.corpus import MONTH_DOCUMENTS, write_mainland_csv, write_month
from benchmarks.measuring import LJP, best_seconds, measure, show
from benchmarks.readers_speed import bare_rar, bare_zip
from flows.orchestration.api import QUIET
from tests.running import rows
from warehouse.intake import PART_WEIGHT
from warehouse.schema.catalog import HASHED

EMPTY_FLOW = "from prefect import flow\nflow(lambda: None, name='empty')()"
TIMED_LJP = """
import atexit, pathlib, sys, time
from flows.cli import main
atexit.register(lambda file: file.write_text(str(time.process_time())), pathlib.Path(sys.argv.pop(1)))
main()
"""


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    writer_seconds: float
    """The processor time of the command's own process."""
    peak_mb: float
    largest_mb: float


class Bench:
    def __init__(self, inputs, scratch, scale, csv_megabytes):
        self.inputs, self.scratch, self.scale, self.csv_megabytes = inputs, scratch, scale, csv_megabytes
        self.blank = scratch / "blank"
        self.ljp("nightly", "--home", self.blank)
        self.start_up = self.ljp("nightly", "--home", self.blank)

    def ljp(self, *arguments):
        before, own = resource.getrusage(resource.RUSAGE_CHILDREN), self.scratch / "seconds"
        run = measure(sys.executable, "-c", TIMED_LJP, own, *arguments)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return Run(run.seconds, processor, float(own.read_text()), run.peak_mb, run.largest_mb)

    def month_file(self, name, scale=None):
        path = self.inputs / name
        return path if path.exists() else write_month(path, scale or self.scale)

    def copy(self, home):
        shutil.rmtree(self.scratch / "home", ignore_errors=True)
        return shutil.copytree(home, self.scratch / "home")

    def backfill(self, *arguments, into=None):
        """Less the start-up, which is what a night with nothing new takes."""
        run = self.ljp("backfill", *arguments, "--home", self.copy(into or self.blank))
        return Run(*(whole - start for whole, start in zip(run[:3], self.start_up[:3], strict=True)), *run[3:])

    @cached_property
    def loaded(self):
        """A home with one month, and the run that loaded it."""
        run = self.backfill(self.month_file("202101.zip"), "--workers", 2)
        return (self.scratch / "home").rename(self.scratch / "loaded"), run

    def month(self):
        run = self.loaded[1]
        self.against_bare(self.month_file("202101.zip"), bare_zip, run)
        self.writers_share(run)

    def rar(self):
        self.against_bare(path := self.month_file("202101.rar"), bare_rar, self.backfill(path))

    def against_bare(self, path, bare, run):
        started = time.perf_counter()
        count = sum(1 for _ in bare(path))
        floor = time.perf_counter() - started
        figure = f"{run.seconds:.1f} s, {run.seconds / floor:.2f}x, {run.peak_mb:.0f} MB"
        show(f"{count:,} documents as {path.suffix}", figure, f"{floor:.1f} s to unpack and parse", "3x, 2 GB")

    def writers_share(self, run):
        share = run.writer_seconds / run.processor_seconds
        figure = f"{run.writer_seconds:.1f} of {run.processor_seconds:.1f} s, {share:.1%}"
        show("the writer's processor time", figure, f"projected on 16 cores: {16 / (1 + 15 * share):.1f}x", "8%")

    def ten_months(self):
        paths = [self.month_file(f"2021{month:02}.zip") for month in range(1, 11)]
        one, ten = self.backfill(paths[0]), self.backfill(*paths)
        figure = f"{ten.seconds:.0f} s, {ten.seconds / one.seconds:.1f}x, {ten.peak_mb:.0f} MB"
        show("ten months", figure, f"one month: {one.seconds:.1f} s, {one.peak_mb:.0f} MB", "11x, memory 1.1x")
        self.writers_share(ten)
        self.disk()
        self.against_one_worker("ten months", ten, *paths)

    def workers(self):
        self.against_one_worker("a month", self.loaded[1], self.month_file("202101.zip"))

    def against_one_worker(self, name, two, *paths):
        one = self.backfill(*paths, "--workers", 1)
        figure = f"{two.seconds:.1f} s, {one.seconds / two.seconds:.2f}x as fast"
        show(f"{name} on two workers", figure, f"one worker: {one.seconds:.1f} s", "1.8x")

    def month_into_large(self):
        run, alone = self.backfill(self.month_file("202102.zip"), into=self.large), self.loaded[1]
        figure = f"{run.seconds:.1f} s, {run.seconds / alone.seconds:.2f}x, {run.peak_mb:.0f} MB"
        show("a month into 2 million", figure, f"into an empty home: {alone.seconds:.1f} s", "none")
        self.writers_share(run)

    def night(self):
        night = self.month_file("202212.zip", 1000 / MONTH_DOCUMENTS)
        into_empty, into_large = (
            self.backfill(night, into=home).seconds + self.start_up.seconds for home in (self.blank, self.large)
        )
        [(seen,)] = rows(self.large, "SELECT count(*) FROM documents")
        figure = f"{into_large:.1f} s, {into_large / into_empty:.2f}x"
        show(f"1,000 documents into {seen:,}", figure, f"into an empty home: {into_empty:.1f} s", "1.3x")

    def withdrawal(self):
        home = self.copy(self.large)
        [(doc_id, seen)] = rows(home, "SELECT min(doc_id) FILTER (status = 'assessed'), count(*) FROM documents")
        run = self.ljp("withdraw", doc_id, "--home", home)
        figure = f"{run.seconds:.1f} s, {run.peak_mb:.0f} MB"
        show(f"withdrawing one of {seen:,}", figure, f"processor time: {run.processor_seconds:.1f} s", "a night at 10x")
        self.disk()

    def idle(self):
        env = os.environ | QUIET | {"PREFECT_HOME": str(self.scratch / "prefect")}
        empty = best_seconds(2, sys.executable, "-c", EMPTY_FLOW, env=env)
        idle = self.ljp("nightly", "--home", self.loaded[0]).seconds
        show("a night with nothing new", f"{idle:.1f} s, {idle / empty:.2f}x", f"an empty flow: {empty:.1f} s", "3 s")

    def commands(self):
        python = f"Python starts in {best_seconds(5, sys.executable, '-c', 'pass'):.2f} s"
        show("ljp --help", f"{best_seconds(5, LJP, '--help'):.2f} s", python, "0.3 s")
        show("ljp status", f"{best_seconds(3, LJP, 'status', '--home', self.loaded[0]):.2f} s", python, "none")

    def mainland(self):
        path = self.inputs / f"mainland-{self.csv_megabytes:.0f}.csv"
        if not path.exists():
            write_mainland_csv(path, self.csv_megabytes)
        run = self.backfill(path)
        [(read, kept)] = rows(
            self.scratch / "home", "SELECT read_count, kept_count FROM runs ORDER BY run_no DESC LIMIT 1"
        )
        figure = f"{run.seconds:.0f} s, {run.peak_mb:.0f} MB ({run.largest_mb:.0f} in one)"
        show(
            f"a CSV of {path.stat().st_size / 1e6:.0f} MB",
            figure,
            f"{read:,} rows, {kept:,} kept",
            "130 s a GB, 1.5 GB",
        )
        self.writers_share(run)
        self.disk()

    def disk(self):
        home = self.scratch / "home"
        parts = {"warehouse": "warehouse.duckdb", "texts": "texts/*", "published": "published/*/*.parquet"}
        sizes = {name: sum(path.stat().st_size for path in home.glob(glob)) / 1e6 for name, glob in parts.items()}
        print("    on disk:", ", ".join(f"{name} {size:.0f} MB" for name, size in sizes.items()))

    @cached_property
    def large(self):
        """A home of 2 million documents: the loaded month, repeated under new ids with its share of kept ones."""
        times = round(2_000_000 / MONTH_DOCUMENTS / self.scale + 0.5)
        home = shutil.copytree(self.loaded[0], self.scratch / "large")
        with duckdb.connect(home / "warehouse.duckdb") as warehouse:
            [(parts,)] = warehouse.sql("SELECT max(part) + 1 FROM documents").fetchall()
            columns = "SELECT table_name, list(column_name) FROM information_schema.columns GROUP BY 1"
            for table, names in warehouse.sql(columns).fetchall():
                if "doc_id" in names and "part" in names:
                    ids = [f"{n} || '-' || copy AS {n}" for n in names if n.endswith(("doc_id", "case_id", "_hash"))]
                    changes = ", ".join([*ids, f"part + copy * {parts} AS part"])
                    changes += "".join(f", NULL AS {name}_number" for name in HASHED.get(table, ()))
                    copies = f"SELECT t.* REPLACE ({changes}) FROM {table} t, range(1, {times}) r(copy) ORDER BY copy"
                    warehouse.execute(f"INSERT INTO {table} {copies}")
                    if table != "kept":
                        warehouse.execute(f"INSERT INTO dirty SELECT DISTINCT '{table}', part FROM {table}")
            added = (times - 1) * parts * PART_WEIGHT
            warehouse.execute(f"UPDATE meta SET value = value + {added} WHERE name = 'part_weight'")
        measure(LJP, "nightly", "--home", home)
        return home


QUICK = ("month", "workers", "idle", "mainland", "night", "withdrawal")
PATHS = (*QUICK, "rar", "ten_months", "month_into_large", "commands")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", metavar="PATH", help=f"any of {', '.join(PATHS)}; by default all")
    parser.add_argument("--quick", action="store_true", help=f"only {', '.join(QUICK)}, with a tenth of the CSV")
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full sizes")
    parser.add_argument("--folder", type=Path, help="keep the inputs here, and use those already there")
    options = parser.parse_args()
    megabytes = options.scale * (100 if options.quick else 1000)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.folder or Path(scratch), Path(scratch), options.scale, megabytes)
        for path in options.paths or (QUICK if options.quick else PATHS):
            getattr(bench, path)()


if __name__ == "__main__":
    main()
