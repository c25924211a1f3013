"""Text to words. Dates and sums become one word each, and no word of jieba's list of names is ever formed."""

import io
import re
import sys
import unicodedata
from functools import cache, lru_cache

import jieba

DATE, SUM, NUMBER = "〔日期〕", "〔金额〕", "〔数〕"

_FIGURE = r"\d[\d,.]{0,18}"
_TOKEN = re.compile(
    "|".join(
        (
            r"(?P<han>[一-鿿]{1,200})",
            r"(?P<date>\d{4} ?年(?: ?\d{1,2} ?月(?: ?\d{1,2} ?[日号])?)?)",
            rf"(?P<sum>{_FIGURE} ?(?:[万千]余?元?|余?[元块]))",
            r"(?P<kept>〔[一-鿿]{1,4}〕|\d{1,2}(?:\.\d{1,2})?(?!\d)[%‰]?|[A-Za-z]{1,20}|\?)",
            rf"(?P<number>{_FIGURE})",
        )
    )
)
_PLACEHOLDERS = {"date": DATE, "sum": SUM, "number": NUMBER}
_PERSON_TAGS = (b" nr", b" nrt", b" nrfg")
# Missing from jieba's dictionary, or listed there as names.
_LEGAL_TERMS = (  # noqa: SIM905
    "借条 欠条 高利贷 月息 月利率 年利率 违约金 担保人 保证人 连带责任 诉讼时效 本息 还清 付清 律师费 砍头息 案外人"
).split()


def cut(text: str, spaced: bool = False) -> tuple[str, ...]:
    """The words of a text, without punctuation. A `spaced` text, as in the authors' release, is cut already."""
    words: list[str] = []
    for token in _TOKEN.finditer(unicodedata.normalize("NFKC", text)):
        if token.lastgroup == "han" and not spaced:
            words += _cut_run(token[0])
        else:
            words.append(_PLACEHOLDERS.get(token.lastgroup or "") or sys.intern(token[0]))
    return tuple(words)


@lru_cache(maxsize=1 << 16)
def _cut_run(characters: str) -> tuple[str, ...]:
    # The hidden Markov model is what would join a name's characters into a new word.
    return tuple(map(sys.intern, _tokenizer().cut(characters, HMM=False)))


@cache
def _tokenizer() -> jieba.Tokenizer:
    """Built directly: `initialize` would log to the terminal and keep a cache in the shared temporary folder."""
    tokenizer = jieba.Tokenizer()
    with tokenizer.get_dict_file() as dictionary:
        entries = [line for line in dictionary if not line.rstrip().endswith(_PERSON_TAGS)]
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(io.BytesIO(b"".join(entries)))
    tokenizer.initialized = True
    for term in _LEGAL_TERMS:
        tokenizer.add_word(term)
    return tokenizer
