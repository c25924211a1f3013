"""Whatever the text, the parsers neither raise nor point outside it."""

from itertools import pairwise

from hypothesis import example, given, settings
from hypothesis import strategies as st

from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.extract import extract
from extractors.taiwan.masking import name_spans
from extractors.taiwan.screen import screen
from tests.taiwan.examples import NAMES, text_of
from warehouse.schema.records import Document

WORDS = (
    "原告 被告 林霽荷 甲○○ 乙 上列當事人間 主文 事實及理由 一、 二、 原告主張： 被告則以： 本院之判斷： "
    "中華民國113年5月2日法官 之母 為 等2人 "
    "附表 編號 項目 精神慰撫金 100萬元 0元 各 共 以 為適當 過高 一切情狀，認 訴外人方遠岫 不治死亡 第194條 車禍 "
    "（下稱甲） 其餘原告 反訴原告 🄰 、 ， 。 （ ） │"
)
SOUP = st.lists(st.sampled_from([*WORDS.split(), " ", "\n"]), max_size=60).map("".join)


@st.composite
def spliced(draw):
    """An example with a piece cut out and other words put in."""
    text = text_of(draw(st.sampled_from(NAMES)))
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(SOUP) + text[start + draw(st.integers(0, 200)) :]


@settings(derandomize=True, deadline=None, max_examples=250)
@given(SOUP | spliced())
@example("")
def test_any_text_is_read(text):
    judgment = Judgment(text)
    assert len(judgment.tagged) == len(judgment.text)
    for parts in (judgment.sections, judgment.passages):
        assert "".join(judgment.text[part.start : part.end] for part in parts) == judgment.text
    assert all(earlier[1] <= later[0] for earlier, later in pairwise(name_spans(text)))
    document = Document("fuzz", text)
    extraction = extract(document, screen(document).kind or "tw_judgment")
    for row in [*extraction.rows.get("evidence", []), *extraction.details.trace()]:
        assert 0 <= row["start_offset"] <= row["end_offset"] <= len(text)
