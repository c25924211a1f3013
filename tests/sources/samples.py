"""Invented documents, and the files that hold them."""

import csv
import io
import json
import zipfile
from pathlib import Path

import rars

from warehouse.schema.records import Document, Refusal

FILES = Path(__file__).parent / "files"
TAIWAN_TEXT = (
    "臺灣測試地方法院民事判決\r\n112年度測簡字第1號\r\n原　　告　甲○○\r\n被　　告　乙○○\r\n"
    "上列當事人間請求損害賠償事件，本院判決如下：\r\n主　文\r\n被告應給付原告新臺幣100萬元。"
)
MAINLAND_TEXT = "某某县人民法院\n民事判决书\n原告张某诉称：被告向原告借款50000元，至今未还。\n判决如下：被告偿还借款。"
DUMP_HEADER = ["原始链接", "案号", "案件名称", "法院", "审理程序", "裁判日期", "案由", "全文"]


def jid(number=1):
    return f"TSEV,112,測簡,{number},20230522,1"


def record(number=1, **changes):
    return {"JID": jid(number), "JDATE": "20230522", "JTITLE": "損害賠償", "JFULL": TAIWAN_TEXT} | changes


def json_bytes(value):
    return json.dumps(value, ensure_ascii=False).encode()


def month(count):
    return {f"202305/測試民事/{jid(number)}.json": json_bytes(record(number)) for number in range(count)}


def dump_row(number=1, text=MAINLAND_TEXT, day="2019-03-25"):
    link = f"https://wenshu.example/index.html?docId={number:032x}"
    return [
        link,
        f"（2019）测0101民初{number}号",
        "张某与李某民间借贷",
        "某某县人民法院",
        "一审",
        day,
        "民间借贷纠纷",
        text,
    ]


def csv_bytes(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def zip_bytes(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name, (2024, 2, 3, 4, 5, 6)), content, method)
    return packed.getvalue()


def rar_bytes(members, format="rar40", **options):
    builder = rars.RarBuilder(format=format, compression=1, **options)
    for name, content in members.items():
        builder.add_bytes(content, name)
    return builder.to_bytes()


def ids(items):
    return [item.doc_id for item in items if isinstance(item, Document)]


def refusals(items):
    return {item.member: item.cause for item in items if isinstance(item, Refusal)}
