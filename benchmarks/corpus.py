"""Large inputs made from the real documents, under new ids and with texts that differ.

python -m benchmarks.corpus month /tmp/202101.zip /tmp/202101.rar --scale 0.1
python -m benchmarks.corpus csv /tmp/mainland.csv --megabytes 1000
"""

import argparse
import csv
import hashlib
import itertools
import random
import re
import zipfile
from functools import cache
from pathlib import Path

import orjson
import rars

from benchmarks.keys import DATA
from warehouse.schema.ids import parse_jid
from warehouse.sources import read

MONTH_DOCUMENTS = 108_000
MONTH_BYTES = 670_000_000
ROAD_ACCIDENT_SHARE = 0.016
LOOK_ALIKE_SHARE = 0.01
"""Other documents that speak of a solatium. other.zip was picked by keyword, and a third of it does."""
DUMP_HEADER = (
    "原始链接,案号,案件名称,法院,所属地区,案件类型,案件类型编码,来源,审理程序,"
    "裁判日期,公开日期,当事人,案由,法律依据,全文"
)

_TAIWAN_NUMBER = re.compile(r"(字\s*第\s*)\d+")
_SOLATIUM = re.compile("慰[撫藉問]|非財產上|精神上?之?[損賠補]")
_MAINLAND_NUMBER = re.compile(r"(民[^\d\n]{1,6})\d+(?=号)")
_RAR_HEADER_BYTES = 20
_FIELD_BYTES = 170
"""What a member holds beside its text."""


def month_records(month="202101", scale=1.0):
    """The open-data records of one month. No two months share an id, a case or a text."""
    chance = random.Random(month)
    accidents, others, look_alikes = _judgments("death.zip", "injury.parquet"), [], []
    for other in _judgments("other.zip"):
        (look_alikes if _SOLATIUM.search("".join(other.text.split())) else others).append(other)
    first_number = (int(month[:4]) % 100 * 12 + int(month[4:])) * 500_000
    count = round(MONTH_DOCUMENTS * scale)
    accident_places = set(chance.sample(range(count), round(count * ROAD_ACCIDENT_SHARE)))
    surplus = 0
    for place in range(count):
        if place in accident_places:
            model = chance.choice(accidents)
        elif chance.random() < LOOK_ALIKE_SHARE:
            model = chance.choice(look_alikes)
        else:
            # The longer or shorter of two draws steers the total to a real month's size.
            model = (min if surplus > 0 else max)(chance.sample(others, 2), key=lambda other: len(other.text))
        court, year, word, _, day = model.doc_id.split(",")[:5]
        number = first_number + place
        text = _TAIWAN_NUMBER.sub(rf"\g<1>{number}", model.text, count=1) + f"\r\n（卷宗編號{number}）"
        surplus += len(text.encode()) + text.count("\n") * 2 + _FIELD_BYTES - MONTH_BYTES / MONTH_DOCUMENTS
        yield {
            "JID": f"{court},{year},{word},{number},{day},1",
            "JYEAR": year,
            "JCASE": word,
            "JNO": str(number),
            "JDATE": day,
            "JTITLE": model.title or "",
            "JFULL": text,
            "JPDF": "",
        }


def write_month(path, scale=1.0):
    """Write `YYYYMM.zip` or `YYYYMM.rar`. The month in the name seeds the ids and the choice of texts."""
    path = Path(path)
    month = path.name[:6]
    members = (
        (f"{month}/{record['JID'][:4]}民事/{record['JID']}.json", orjson.dumps(record))
        for record in month_records(month, scale)
    )
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members:
                archive.writestr(name, data)
    else:
        _write_rar(path, members)
    return path


def write_mainland_csv(path, megabytes, lending_share=0.5):
    """Write a monthly dump of that size, in which `lending_share` of the rows are private-lending judgments."""
    chance = random.Random(Path(path).name)
    lending, others = ([row.text for row in read(DATA / "mainland" / name)] for name in ("lending.csv", "other.csv"))
    with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(DUMP_HEADER.split(","))
        for number in itertools.count(100_000):
            if file.buffer.tell() >= megabytes * 1_000_000:
                break
            text = chance.choice(lending if chance.random() < lending_share else others)
            text = _MAINLAND_NUMBER.sub(rf"\g<1>{number}", text, count=1) + f"\n（卷宗编号{number}）"
            doc_id = hashlib.md5(f"{Path(path).name}{number}".encode()).hexdigest()
            writer.writerow([f"https://wenshu.court.gov.cn/index.html?docId={doc_id}", *[""] * 13, text])
    return Path(path)


def _write_rar(path, members):
    """rars takes quadratic time in the number of members, so small archives are joined under one header."""
    with path.open("wb") as file:
        while batch := list(itertools.islice(members, 1000)):
            builder = rars.RarBuilder(format="rar40", compression=1)
            for name, data in batch:
                builder.add_bytes(data, name)
            file.write(builder.to_bytes()[_RAR_HEADER_BYTES if file.tell() else 0 :])


@cache
def _judgments(*names):
    return [found for name in names for found in read(DATA / "taiwan" / name) if parse_jid(found.doc_id)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["month", "csv"])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--scale", type=float, default=1.0, help="share of a full month")
    parser.add_argument("--megabytes", type=float, default=1000, help="size of a CSV")
    options = parser.parse_args()
    for path in options.paths:
        if options.kind == "month":
            write_month(path, options.scale)
        else:
            write_mainland_csv(path, options.megabytes)
        print(f"{path}: {path.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
