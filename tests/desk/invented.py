"""Invented open cases, and the command run in this process."""

import json
from typing import NamedTuple

from typer.testing import CliRunner

from extractors.sheets.sheet import extract_sheet
from flows.cli import app
from tests.running import judgment
from warehouse.schema.records import Document

JID = judgment(1)["JID"]
HOSTILE = "<script>alert(1)</script>"
HOSTILE_JID = 'TCDV,112,示"><img src=x>,13,20240215,1'
NAMES = ("錢多多", "錢小寶", "孫大有", "趙一二", "林美麗")

FAMILIES = """案件,姓名,關係,請求金額,死者年齡,學歷,殯葬費,被害人過失比例,強制險,備註
錢多多案,錢多多,配偶,250萬,68,高中,40萬,三成,100萬,=1+1
錢多多案,錢小寶,長子,"2,000,000",,大學,,,200萬,007
孫大有案,孫大有,母親,300萬,22,國中,,,,
"""

COMPLAINT = """民事起訴狀
原　　告　錢多多　住臺中市西區幸福路1段23號
　　　　　錢小寶　住同上
被　　告　趙一二　住臺中市北區快樂路5號
為請求侵權行為損害賠償事件，依法起訴事：
訴之聲明
一、被告應給付原告錢多多新臺幣290萬元、原告錢小寶新臺幣200萬元。
事實及理由
一、被告於民國113年3月8日駕駛自用小客車，闖越紅燈，撞及被害人林美麗，致林美麗傷重不治死亡，死亡時年68歲。
原告錢多多為林美麗之配偶，原告錢小寶為林美麗之子。
二、原告錢多多支出殯葬費40萬元。
三、爰依民法第194條規定，原告錢多多請求精神慰撫金250萬元，原告錢小寶請求精神慰撫金200萬元。
此致
臺灣臺中地方法院民事庭
具狀人　錢多多　錢小寶
"""


def sheet(*lines):
    """The extraction of rows whose cells are parted by `|`."""
    rows = [[number, line.split("|")] for number, line in enumerate(lines, 1)]
    return extract_sheet(Document("sheet", json.dumps(rows), "sheet"))


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments):
    """An `InputError` is raised as it is."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return Result(result.exit_code, result.stdout, result.stderr)
