"""A form's rows and ticked boxes. Word, PDF and pasting lay them out differently, so only the labels are relied on."""

import re
from collections.abc import Mapping
from itertools import pairwise

from extractors.text.cleaning import Cleaned, clean
from extractors.text.rules import Rule

# The private-use characters are Wingdings' boxes, as Word copies them.
_TICK = "☑☒■✓✔√✅🗹⊠▣\uf052\uf053\uf054\uf0fd\uf0fe\uf0fc\uf078"
_TICKED = re.compile(rf"[□☐]?[\[（(【]?[{_TICK}]\ufe0f?(?<![\[（(【].)[□☐]?|[□☐]?[\[（(【] ?[{_TICK}xX] ?[\]）)】]")
_EMPTY = re.compile(r"[☐◻▢⬜\uf0a3\uf0a8\uf06f\uf071]|\[ \]|(?<=[是否有无])口(?!头)")
_RULED_LINES = re.compile(r"[|｜│_＿]|-{3,}")
_OPTION = (
    "提前还款（加速到期）|解除合同|到期一次性还本付息|按[月季年]计息、到期一次性还本|等额本[息金]|一般保证|连带责任保证"
    "|正式登记|预告登记|现金|转账|其他|利率|[是否有无男女]"
)
_LETTER_AS_TICK = re.compile("(?<![A-Za-z])R(?![A-Za-z])")
_BOX_FIRST = re.compile(rf"([☑□])[^\S\n]*({_OPTION})")
_UNTICKED = re.compile(rf"/?(?:{_OPTION}|[^，。；：☑□]{{0,8}})□")
_ANSWER = re.compile(r"([是否有无])([☑□])")
_NUMBER = r"(?P<number>\d{1,2}[.、])?"
_BLANK = re.compile(r"(?:[无否略/\\—－.，。；：、-]|暂无|没有|不适用|不涉及|[详]?见[下附][表件页文]|同上)*")

HINT = Rule(
    "form_hint",
    r"（(?:可完整表述|可另附页|人民币，下同|对原告诉讼请求的确认|对[^（）]{0,6}事实的确认)[^（）]*）",
    [
        "（可完整表述诉讼请求）",
        "（可另附页）",
        "（人民币，下同；如外币需特别注明）",
        "（对原告诉讼请求的确认或者异议）",
        "（对案件事实的确认或者异议）",
    ],
)
_UNFILLED_DATE = re.compile(r"(?<![\d○一二三四五六七八九十])年月日")


def clean_form(original: str) -> Cleaned:
    """With every box as ☑ or □, after its word."""
    if re.search("[是否有无] ?£", original):  # typed in Wingdings 2, which draws R and £ as boxes
        original = _LETTER_AS_TICK.sub("☑", original).replace("£", "□")
    text = _RULED_LINES.sub(" ", _EMPTY.sub("□", _TICKED.sub("☑", original)))
    if len(re.findall(r"[☑□] ?是(?!否)", text)) > len(re.findall(r"是 ?[☑□]", text)):
        text = _BOX_FIRST.sub(r"\2\1", text)
    return clean(text)


def find_labels(form: Cleaned, label: str, start: int = 0) -> list[re.Match[str]]:
    """Where the label heads a row, as against the same words within a sentence."""
    text = form.text
    return [
        found
        for found in re.compile(rf"{_NUMBER}(?:{label})(?:（[^（）]{{0,40}}）)?：?").finditer(text, start)
        if (found["number"] or form.follows_gap(found.start()) or text[found.start() - 1] in "☑□")
        and (
            form.follows_gap(found.end())
            or text.startswith(("：", "）"), found.end() - 1)
            or re.match("截[至止]|[是有无][☑□]|$", text[found.end() : found.end() + 2])
            or (found["number"] and len(found[0]) > 5)
        )
    ]


def read_cells(form: Cleaned, labels: Mapping[str, str], start: int) -> dict[str, str]:
    """What is written after each label, by the label's key. A numbered label counts before a bare one."""
    rows = {}
    for key, label in labels.items():
        if found := find_labels(form, label, start):
            rows[key] = next((each for each in reversed(found) if each["number"]), found[0])
    keys = sorted(rows, key=lambda key: rows[key].start())
    return dict(zip(keys, cells_after(form, [rows[key] for key in keys]), strict=True))


def cells_after(form: Cleaned, labels: list[re.Match[str]]) -> list[str]:
    """The text from each label to the next, less the form's own hints."""
    spans = [*(label.span() for label in labels), (len(form.text), 0)]
    cells = (form.text[start:end] for (_, start), (end, _) in pairwise(spans))
    return [_UNFILLED_DATE.sub("", HINT.pattern.sub("", cell)) for cell in cells]


def answer(cell: str) -> bool | None:
    """Whether 是 or 有 is ticked, or 否 or 无, or typed in the boxes' place. None for neither, and for both."""
    boxes = _ANSWER.findall(cell)
    chosen = {word in "是有" for word, box in boxes if box == "☑"}
    if not boxes and (typed := re.match("[是否有无](?=[，。；：]|$|明细|内容|异议|签订|逾期)", cell)):
        return typed[0] in "是有"
    return chosen.pop() if len(chosen) == 1 else None


def written(cell: str, *prompts: str) -> str:
    """What the party wrote or ticked, less the prompts, the answer and the unticked options; empty for a blank."""
    words = _UNTICKED.sub("", _ANSWER.sub("", cell)).replace("☑", "，")
    words = re.sub(r"^[是有](?=[，。；：]|$|明细|内容|异议内容)", "", words)
    for prompt in prompts:
        words = re.sub(f"(?:{prompt})：", "，", words)
    words = re.sub("[，；]+，", "，", words).strip("，。；：/ ")
    return "" if _BLANK.fullmatch(words) else words


def read_fields(cell: str, *names: str) -> dict[str, str]:
    """What follows each `name：` in a cell; under the empty name, what comes before them all."""
    first, *rest = re.split(f"({'|'.join(names)})：", cell)
    return dict.fromkeys(names, "") | {"": first} | dict(zip(rest[::2], rest[1::2], strict=True))
