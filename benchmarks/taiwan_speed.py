"""CPU time of the Taiwanese screen and extractor on one core, and how it grows with a text's length."""

import logging
import time

import jieba
import orjson
from threadpoolctl import threadpool_limits

from benchmarks.taiwan_accuracy import documents
from extractors.taiwan.extract import extract
from extractors.taiwan.screen import screen
from warehouse.schema.records import Document

OPENING = (
    "臺灣臺中地方法院民事判決原告林霽荷原告方硯舟被告石千里上列當事人間請求，判決如下：主文被告應給付原告1元。事實及理由"
    "一、原告主張：訴外人方遠岫因車禍不治死亡，請求喪葬費及慰撫金各100萬元。二、被告則以：否認。三、本院之判斷："
)
REPEATED = ("1", "原告林霽荷、", "慰撫金", "慰撫金各100萬元。", "原告林霽荷為方遠岫之母", "按，")
MEGABYTE = 1_000_000 // 3  # letters, in UTF-8


def seconds(work, items, repeats=3):
    """The best of several passes, since a busy neighbour only ever adds time."""
    timings = []
    for _ in range(repeats):
        started = time.process_time()
        for item in items:
            work(item)
        timings.append(time.process_time() - started)
    return min(timings)


def extract_judgment(document):
    return extract(document, "tw_judgment")


def screening():
    left = [document for document in documents("other.zip") if screen(document).kind is None]
    encoded = [orjson.dumps({"JFULL": document.text}) for document in left]
    kilobytes = sum(map(len, encoded)) / 1000
    ours, parsing = (1e6 * seconds(*job, repeats=9) / kilobytes for job in ((screen, left), (orjson.loads, encoded)))
    print(f"screen, documents left out: {ours:.2f} µs/kB; parsing their JSON: {parsing:.2f} µs/kB")


def extraction():
    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    for name, step in (("death.zip", 1), ("injury.parquet", 15)):
        sample = documents(name)[::step]
        ours = len(sample) / seconds(extract_judgment, sample)
        cutting = len(sample) / seconds(jieba.lcut, [document.text for document in sample], repeats=1)
        print(f"extract, {name}: {ours:.0f} judgments/s; jieba.lcut: {cutting:.0f}/s ({ours / cutting:.1f} times)")


def growth():
    judgments = "".join(document.text for document in documents("death.zip")[:60])
    for label, unit in (("real judgments", judgments), *zip(REPEATED, REPEATED, strict=True)):
        quarter, whole = (
            seconds(extract_judgment, [Document("long", OPENING + (unit * (size // len(unit) + 1))[:size])], repeats=1)
            for size in (MEGABYTE // 4, MEGABYTE)
        )
        print(f"1 MB of {label}: {whole:.2f} s, {whole / quarter:.1f} times a quarter of it (4 is linear)")


if __name__ == "__main__":
    threadpool_limits(1)  # as in a worker; idle threads of BLAS would count as processor time
    screening()
    extraction()
    growth()
