"""Text to words. Dates and sums become one word each, and no word of jieba's list of names is ever formed."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.metadata import distribution
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from ljp_engine.msjudge.dictionary import Dictionary

DATE, SUM, NUMBER = "〔日期〕", "〔金额〕", "〔数〕"

_FIGURE = r"\d[\d,.]{0,18}"
_HAN = r"[一-鿿]{1,200}"
_DATE = r"\d{4} ?年(?: ?\d{1,2} ?月(?: ?\d{1,2} ?[日号])?)?"
_SUM = rf"{_FIGURE} ?(?:[万千]余?元?|余?[元块])"
_KEPT = r"〔[一-鿿]{1,4}〕|\d{1,2}(?:\.\d{1,2})?(?!\d)[%‰]?|[A-Za-z]{1,20}|\?"
_TOKEN = re.compile(f"{_HAN}|{_DATE}|{_SUM}|{_KEPT}|{_FIGURE}")
_PERSON_TAGS = ("nr", "nrt", "nrfg")
LEGAL_TERMS = {
    "借条": 18, "欠条": 16, "高利贷": 293, "月息": 17, "月利率": 10, "年利率": 28, "违约金": 106, "担保人": 36,
    "保证人": 50, "连带责任": 4, "诉讼时效": 4, "本息": 78, "还清": 109, "付清": 1, "律师费": 7, "砍头息": 1,
    "案外人": 4,
}  # fmt: skip
"""Missing from jieba's dictionary, or listed there as names. Each has the count that jieba's `add_word` gives it."""
_TEXTS_AT_ONCE = 10_000


def cut(texts: Iterable[str], spaced: bool = False) -> dict[str, tuple[str, ...]]:
    """The words of each text, without punctuation. A `spaced` text, as in the authors' release, is cut already."""
    distinct = list(dict.fromkeys(texts))
    words: dict[str, tuple[str, ...]] = {}
    for start in range(0, len(distinct), _TEXTS_AT_ONCE):
        words |= _cut(distinct[start : start + _TEXTS_AT_ONCE], spaced)
    return words


def _cut(texts: Sequence[str], spaced: bool) -> dict[str, tuple[str, ...]]:
    tokens = [_TOKEN.findall(_normalised(text)) for text in texts]
    distinct = set(chain.from_iterable(tokens))
    runs = [] if spaced else [token for token in distinct if "一" <= token[0] <= "鿿"]
    words = dict(zip(runs, _dictionary().cut(runs), strict=True)) if runs else {}
    words |= {token: (_word(token),) for token in distinct - words.keys()}
    return {
        text: tuple(chain.from_iterable(map(words.__getitem__, own))) for text, own in zip(texts, tokens, strict=True)
    }


def _word(token: str) -> str:
    if re.fullmatch(_DATE, token):
        return DATE
    if re.fullmatch(_SUM, token):
        return SUM
    return NUMBER if token[0].isdecimal() and not re.fullmatch(_KEPT, token) else sys.intern(token)


def _normalised(text: str) -> str:
    """NFKC is slow unless a text is in that form already, which most are but for their punctuation."""
    for wide, narrow in zip("，：；（）？", ",:;()?", strict=True):
        text = text.replace(wide, narrow)
    return unicodedata.normalize("NFKC", text)


@cache
def _dictionary() -> Dictionary:
    dictionary = _read_dictionary()
    pa.default_memory_pool().release_unused()
    return dictionary


def _read_dictionary() -> Dictionary:
    path = str(distribution("jieba").locate_file("jieba/dict.txt"))  # importing jieba would load its Markov models
    options = csv.ReadOptions(column_names=["word", "count", "tag"], use_threads=False)
    entries = csv.read_csv(path, options, csv.ParseOptions(delimiter=" "))
    entries = entries.filter(pc.invert(pc.is_in(entries["tag"], pa.array(_PERSON_TAGS)))).drop_columns("tag")
    entries = pa.concat_tables([entries, pa.table({"word": [*LEGAL_TERMS], "count": [*LEGAL_TERMS.values()]})])
    return Dictionary(entries["word"].combine_chunks(), entries["count"].to_numpy())
