"""What `read` costs over the bare unpacking and parsing of the same file, in CPU time, and its peak memory.

python -m benchmarks.readers_speed [--scale 0.1] [--megabytes 200] [--folder KEEP_INPUTS_HERE]
"""

import argparse
import csv
import itertools
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import ijson
import libarchive
import orjson

from benchmarks.corpus import write_mainland_csv, write_month
from benchmarks.keys import DATA
from warehouse.sources import read

_PEAK = """
import sys
from pathlib import Path
from warehouse.sources import read
for _ in read(sys.argv[1]): pass
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def bare_zip(path):
    with zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            yield orjson.loads(archive.read(entry))


def bare_rar(path):
    with libarchive.file_reader(str(path)) as archive:
        for entry in archive:
            try:
                yield orjson.loads(b"".join(entry.get_blocks()))
            except libarchive.ArchiveError:  # The baseline skips the few valid members that libarchive rejects.
                yield None


def bare_csv(path):
    csv.field_size_limit(1 << 24)
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from csv.DictReader(file)


def bare_msjudge(path):
    with zipfile.ZipFile(path) as archive, archive.open(archive.infolist()[0]) as member:
        yield from ijson.kvitems(member, "")


def write_msjudge(path, megabytes):
    """A file of the release's shape. Its debates are lending judgments split by spaces."""
    texts = itertools.cycle([" ".join(found.text) for found in read(DATA / "mainland/lending.csv")])
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("dataset.json", "w") as member,
    ):
        size = 0
        for number, text in enumerate(texts):
            record = {"court_debate": text, "roles": ["审"] * 50, "claims": ["还 款"], "claims_labels": ["Support"]}
            size += member.write(b'%s"%d":%s' % (b"," if number else b"{", number, orjson.dumps(record)))
            if size >= megabytes * 1e6:
                break
        member.write(b"}")


def compare(path, bare):
    """The two take turns of 200 records, so that a busy machine slows both alike."""
    seconds, counts, streams = [0.0, 0.0], [0, 0], [bare(path), read(path)]
    taken = True
    while taken:
        for side, stream in enumerate(streams):
            start = time.process_time()
            taken = sum(1 for _ in itertools.islice(stream, 200))
            seconds[side] += time.process_time() - start
            counts[side] += taken
    assert counts[0] == counts[1], counts
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, path])) / 1024
    print(
        f"{path.name:<14}{counts[1]:>9,} records   bare {seconds[0]:6.2f} s   read {seconds[1]:6.2f} s   "
        f"ratio {seconds[1] / seconds[0]:.2f}   peak {peak:.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scale", type=float, default=0.1, help="share of a full month")
    parser.add_argument("--megabytes", type=float, default=200, help="size of the CSV and of the MSJudge file")
    parser.add_argument("--folder", type=Path, help="keep the inputs here, and use those already there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, write, size, bare in [
            ("202101.zip", write_month, options.scale, bare_zip),
            ("202101.rar", write_month, options.scale, bare_rar),
            ("mainland.csv", write_mainland_csv, options.megabytes, bare_csv),
            ("msjudge.zip", write_msjudge, options.megabytes, bare_msjudge),
        ]:
            path = (options.folder or Path(scratch)) / name
            if not path.exists():
                write(path, size)
            compare(path, bare)


if __name__ == "__main__":
    main()
