"""Putting invented documents on the mock court, and looking at what became of them."""

from tests.running import rows
from tests.sources.samples import csv_bytes, json_bytes, rar_bytes


def publish(court, *records):
    for record in records:
        court.publish(record["JID"], record["JFULL"], record["JTITLE"])


def archive(*records):
    return rar_bytes({f"month/{record['JID']}.json": json_bytes(record) for record in records})


def offer_deletions(court, *jids):
    table = [["刪除日期", "裁判日期年月", "法院名稱", "裁判ID"], *(["20240301", "202401", "測試", jid] for jid in jids)]
    court.offer("Delete-Infor裁判書", csv_bytes(table, "utf-8-sig"), "CSV")


def statuses(home):
    return dict(rows(home.root, "SELECT doc_id, status FROM documents"))


def files_holding(home, *words):
    files = [path for path in home.root.rglob("*") if path.is_file()]
    return [path for path in files if any(word.encode() in path.read_bytes() for word in words)]
