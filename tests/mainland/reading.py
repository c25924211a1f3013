"""Invented documents, and the way through the screen and the extractor that a run takes."""

from pathlib import Path

from extractors.mainland.extract import extract_case
from extractors.mainland.screen import screen
from warehouse.schema.records import Document

DOCUMENTS = Path(__file__).parent / "documents"


def example(name):
    return Document(name, (DOCUMENTS / f"{name}.txt").read_text(encoding="utf-8"), file_name=f"{name}.txt")


def extract(*documents):
    return extract_case([(document, screen(document).kind) for document in documents])


def judgment(
    prayer="被告归还借款5万元",
    ruling="被告罗小禾归还原告借款5万元。",
    *,
    defendants="罗小禾",
    defence="被告未作答辩。",
    findings="经审理查明：被告向原告借款5万元。",
    reasons="借款应当清偿。",
    heading="青河市东湖区人民法院\n民事判决书\n（2018）江0199民初101号",
    cause="民间借贷",
    doc_id="judgment",
):
    return Document(
        doc_id,
        f"{heading}\n原告尤思远与被告{defendants}{cause}纠纷一案，本院于2018年3月5日立案。本案现已审理终结。\n"
        f"原告向本院提出诉讼请求：{prayer}。\n{defence}\n{findings}\n本院认为，{reasons}"
        f"依照《中华人民共和国合同法》第二百零六条之规定，判决如下：\n{ruling}\n案件受理费50元，由被告负担。",
    )


def hearing(*turns, header="案号：（2018）江0199民初101号", doc_id="hearing", **fields):
    return Document(doc_id, "\n".join([header, "审：现在开庭，由原告陈述诉讼请求。", *turns]), **fields)


def outcomes(extraction):
    return [(claim["kind"], claim["outcome"]) for claim in extraction.line()["claims"]]


def spoken(extraction):
    return [(row["role"], row["text"]) for row in extraction.rows["utterances"]]
