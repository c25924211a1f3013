"""Tell a form from an ordinary pleading, and rewrite it as one."""

import re
from collections.abc import Iterator

from extractors.mainland.forms.cells import clean_form, find_labels
from extractors.mainland.forms.complaint import complaint_body
from extractors.mainland.forms.defence import defence_body
from extractors.text.cleaning import Cleaned
from extractors.text.rules import Rule

FORM_LABEL = Rule(
    "form_label",
    r"当事人信息|是否主张|是否要求提前|有无异议|标的总额|签订主体|合同签订情况|借款提供时间|其他需要说明",
    ["当事人信息", "是否主张担保权利", "是否要求提前还款", "对本金有无异议", "标的总额", "签订主体"],
)
_FEWEST_LABELS = 3
_ROW_OF_A_FORM = re.compile("是否主张|是否要求提前|有无异议|签订主体|[☑□]")
_PERSON = re.compile(
    r"(?P<side>原告|被告|第三人|被?答辩人|委托诉讼代理人)[\d一二三四五]?(?=[（：有无]|姓名|名称)"
    r"|(?P<field>姓名|名称|主要负责人|法定代表人)：(?P<name>.{0,40}?)"
    r"(?=性别|住所|出生|单位|职务|联系|民族|法定代表|证件|[，；。☑□]|姓名|原告|被告|第三人|委托|$)"
)
_HEADING = re.compile(r"案号：?[^号]{6,30}号|案由：?[^：]{2,16}?纠纷|（[^（）]{2,16}纠纷）")


def rewrite_form(original: str, *, is_defence: bool) -> str | None:
    """The form as an ordinary complaint or defence in which only what is ticked or written is said; None if no form."""
    labels = FORM_LABEL.pattern.findall("".join(original.split()))
    if len(labels) < _FEWEST_LABELS:
        return None
    form = clean_form(original)
    text = form.text
    if not _ROW_OF_A_FORM.search(text):
        return None
    parties = next((label.start() for label in find_labels(form, "当事人信息")), 0)
    first_row = "答辩事项(?:[和与及]依据)?|对本金有无异议" if is_defence else "诉讼请求(?:[和与及]依据)?|本金"
    body = next((label.start() for label in find_labels(form, first_row, parties)), parties)
    signed = max(
        text.rfind("答辩人（签" if is_defence else "具状人"), text.rfind("此致"), text.rfind("日期：", body) - 1
    )
    court = re.search("此致.{2,30}?法院", text[body:])
    return "\n".join(
        [
            "民事答辩状" if is_defence else "民事起诉状",
            *(re.sub("^(案[号由])：?", r"\1：", line) for line in _HEADING.findall(text, 0, body)),
            *_people(form, parties, body),
            defence_body(form, body) if is_defence else complaint_body(form, body),
            court[0].replace("此致", "此致\n") if court else "此致",
            text[signed:] if signed > body else "",
        ]
    )


def _people(form: Cleaned, start: int, end: int) -> Iterator[str]:
    side = ""
    for found in _PERSON.finditer(form.text, start, end):
        side = found["side"] or side
        first, last = found.span("name")
        name = form.text[first : next((at for at in range(first + 1, last) if form.starts_line(at)), last)]
        for each in name.split("、") if side else ():
            if len(each) > 1 and "：" not in each:
                yield f"{side if found['field'] in ('姓名', '名称') else '法定代表人'}：{each}，住址略。"
