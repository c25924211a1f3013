"""Takes out of mainland texts what the download added: markup, entities and vendors' notices."""

import html
import re
from itertools import accumulate

from warehouse.sources import limits

_OPENING_LABEL = re.compile(r"\s*文书内容[\s:：]*")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z]{2,8};|(?:nbsp|lt|gt)(?![A-Za-z]))")
_LINE_BREAK_TAG = re.compile(r"<br\s*/?>|</(?:p|div)>", re.IGNORECASE)
_NESTING_TAG = re.compile(r"<(/?)(?!(?:br|p|li|td|tr|th|hr|img|meta|link|input|option)\b)[a-z]", re.IGNORECASE)
_BLOCKS = "p,div,br,li,tr,h1,h2,h3,h4,h5,h6,pre,blockquote,section,article,center"
_NOT_THE_TEXT = [
    "head",
    "title",
    "script",
    "style",
    "noscript",
    "nav",
    "button",
    "select",
    "del",
    "s",
    "strike",
    "rt",
    "rp",
]
_HIDING_STYLE = re.compile(r"display\s*:\s*none|line-through")

_ADVERTISEMENT_WITHIN = 300
_LEAD_IN_WITHIN = 40
_GAP = r"[\s\-_·.。,，:：|/“”\"]{0,4}"


def _spaced(*phrases: str) -> str:
    return "(?:" + "|".join(_GAP.join(phrase) for phrase in phrases) + ")"


_LEAD_IN = _spaced("更多数据", "更多", "数据", "来源", "来自", "关注", "微信", "公众号", "搜索", "百度", "请", "由")
_VENDOR = re.compile(_spaced("马克数据", "macrodatas", "©北大法宝"))
_BEFORE_THE_VENDOR = re.compile(rf"(?:{_LEAD_IN}{_GAP}){{0,5}}(?:(?:https?://)?{_spaced('www')}{_GAP})?\Z")


def clean_dump_text(text: str) -> str:
    if label := _OPENING_LABEL.match(text):
        text = text[label.end() :]
    if "<" in text and _LINE_BREAK_TAG.search(text):
        text = html_text(text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape("&" + entity[1]), text)
    tail = max(len(text) - _ADVERTISEMENT_WITHIN, 0)
    if (vendor := _VENDOR.search(text, tail)) and (
        notice := _BEFORE_THE_VENDOR.search(text, vendor.start() - _LEAD_IN_WITHIN, vendor.start())
    ):
        text = text[: notice.start()].rstrip()
    return text


def html_text(markup: str) -> str:
    """What a browser shows, a line a block, without menus, struck text and phonetic guides."""
    from selectolax.lexbor import LexborHTMLParser

    limits.check_tags(markup.count("<"))
    limits.check_depth(max(accumulate(-1 if closes else 1 for closes in _NESTING_TAG.findall(markup)), default=0))
    page = LexborHTMLParser(markup)
    page.strip_tags(_NOT_THE_TEXT)
    for hidden in reversed(page.css("[hidden],[style*=none],[style*=line-through]")):
        if "hidden" in hidden.attributes or _HIDING_STYLE.search(hidden.attributes.get("style") or ""):
            hidden.decompose()
    for block in page.css(_BLOCKS):
        block.insert_before("\n")
        block.insert_after("\n")
    for cell in page.css("td,th"):
        cell.insert_after(" ")
    lines = (line.strip() for line in page.text().replace("\xa0", " ").splitlines())
    return "\n".join(line for line in lines if line)
