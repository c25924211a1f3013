"""The rows of an element-style defence, of 2024 or 2025, as admissions and objections."""

import re

from extractors.mainland.forms.cells import answer, cells_after, find_labels, written
from extractors.text.cleaning import Cleaned

_OBJECTION = "对(?P<topic>[^☑□：，。对]{2,40}?)有无异议"
_FREE_TEXT = "答辩事项(?:[和与及]依据)?|事实[和与及]理由(?!：)|有无其他免责/?减责事由|其他需要说明的内容|答辩依据"
_UNSAID = "(?P<unsaid>证据清单|对纠纷解决方式的意愿|答辩人(?=（签))"
_PROMPTS = "异议内容|事实[和与及]理由|内容|理由|合同约定|法律规定"
_TOPICS = {"本金": "借款本金", "担保权利诉请": "担保权利"}


def defence_body(form: Cleaned, start: int) -> str:
    labels = find_labels(form, f"{_OBJECTION}|{_FREE_TEXT}|{_UNSAID}", start)
    sentences = []
    for label, cell in zip(labels, cells_after(form, labels), strict=True):
        objects, words = answer(cell), written(cell, _PROMPTS)
        if label["topic"] and objects is not None:
            topic = re.sub("（[^（）]*）|是否(?:签订|存在)?", "", label["topic"])
            words = f"答辩人对{_TOPICS.get(topic, topic)}{'有' if objects else '无'}异议{words and '：'}{words}"
        if words and not label["unsaid"]:
            sentences.append(f"{words}。")
    return "答辩如下：" + "".join(sentences)
