"""Judgments a second of CPU, beside word segmentation alone; and the time for a megabyte of awkward text."""

import time

import jieba
from threadpoolctl import threadpool_limits

from benchmarks.mainland_accuracy import documents, extract
from extractors.mainland.screen import screen
from warehouse.schema.records import Document

MEGABYTE = 333_000
"""In Chinese characters."""
JUDGMENT = (
    "原告尤思远与被告罗小禾民间借贷纠纷一案。原告诉称，请求判令被告归还借款5万元{0}。"
    "经审理查明，{0}。本院认为，{0}判决如下：被告归还借款5万元"
)
HEARING = "审：请陈述诉讼请求。\n原：判令被告归还借款5万元及利息。\n被：{0}\n原：{0}\n审：{0}"
AWKWARD = (
    "1",
    "（",
    "原告",
    "尤思远、",
    "借款1元，",
    "约定利息",
    "本院不予支持",
    "庭审中原告将利息变更为按月息1%计算。",
    "\n原：增加诉讼请求：被告支付利息5元",
    "\n原告：尤思远，男",
    "住柳岸路1号",
    " ",
)


def cpu_seconds(work, items):
    started = time.process_time()
    for item in items:
        work(item)
    return time.process_time() - started


def main():
    lending = documents("lending.csv")
    jieba.setLogLevel("ERROR")
    jieba.initialize()
    for name, work in (
        ("screen", screen),
        ("screen and extract", extract),
        ("baseline: jieba's cut alone", lambda document: jieba.lcut(document.text)),
    ):
        print(f"{name:<30}{len(lending) / min(cpu_seconds(work, lending) for _ in range(2)):>8.0f} judgments/s")
    for name, frame in (("judgment", JUDGMENT), ("hearing", HEARING)):
        seconds = {
            piece: cpu_seconds(extract, [Document("long", frame.format(piece * (MEGABYTE // 3 // len(piece))))])
            for piece in AWKWARD
        }
        worst = max(seconds, key=seconds.get)
        print(f"slowest 1 MB {name:<17}{seconds[worst]:>8.2f} s, repeating {worst!r}")


if __name__ == "__main__":
    threadpool_limits(1)  # as in a worker; idle threads of BLAS would count as processor time
    main()
