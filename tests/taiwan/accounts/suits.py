"""Invented suits, built around the passages that a test is about."""

from extractors.cases import extract_case
from extractors.taiwan.extractor import TAIWAN
from warehouse.schema.catalog import CATALOG
from warehouse.schema.records import Document

HURT = "被告於民國112年3月5日駕駛自用小客車，不慎撞及原告，致原告受有左脛骨骨折之傷害。"
KILLED = "被告於民國112年3月5日駕駛自用小客車，不慎撞及被害人林長青，致林長青死亡。原告均為林長青之子女。"
ONE, TWO = ("林春雨",), ("林春雨", "林秋風")


def judgment(ruling, claims, reasons, *, facts=HURT, plaintiffs=ONE, annex=""):
    caption = "".join(f"原告　{name}\n" for name in plaintiffs)
    return (
        f"臺灣臺中地方法院民事判決\n113年度訴字第1號\n{caption}被告　李四海\n"
        "上列當事人間請求損害賠償（交通）事件，本院判決如下：\n"
        f"主文\n{ruling}。\n原告其餘之訴駁回。\n事實及理由\n一、原告主張：{facts}{claims}。\n二、被告則以：金額過高等語置辯。\n"
        f"三、本院之判斷：{reasons}。\n中華民國113年5月2日\n民事第一庭法官某某\n{annex}"
    )


def complaint(prayer, claims):
    return (
        "民事起訴狀\n原告　林春雨\n被告　李四海\n為請求損害賠償（交通）事件，依法起訴事：\n"
        f"訴之聲明\n被告應給付原告{prayer}及法定遲延利息。\n事實及理由\n一、{HURT}\n二、{claims}。\n此致\n臺灣臺中地方法院"
    )


def read(text, corrections=()):
    document = Document("example", text)
    return extract_case([TAIWAN], CATALOG.extracted, [(document, TAIWAN.screen(document).kind)], corrections)[0]


def accounts(text):
    """In the answer key's format."""
    return read(text).line()["accounts"]


def pick(row, expected):
    return {name: row.get(name) for name in expected}
