"""Sums as parties write them: as they are spoken, and in currencies other than the yuan."""

import re

from extractors.text.numerals import NUMBER, parse_int
from extractors.text.rules import Rule

SPOKEN_SUM_ENDS = (
    r"(?:(?<=[万千][一二两三四五六七八九1-9])|(?<=[千仟]))(?!(?<=\d)、)"
    r"(?=[，。；、\n（_及和了的给借还是钱本利就都我他她也没转现]|$)"
)
"""Follows a number that is a sum although it has no 元: 九万四, 3万5, 六千. In 3万2、 the 2 numbers the next item."""

_CODES = {
    "美": "USD", "港": "HKD", "欧": "EUR", "日": "JPY", "英": "GBP", "澳门": "MOP", "澳": "AUD", "加": "CAD",
    "新台": "TWD", "台": "TWD", "新": "SGD", "韩": "KRW", "US": "USD", "HK": "HKD", "EUR": "EUR", "$": "USD",
}  # fmt: skip
_NAME = r"(?:(?:[美港欧日韩澳加]|澳门|新加坡|新?台)[元币圆]|美金|英镑|USD|HKD|EUR)"
FOREIGN_SUM = Rule(
    "foreign_sum",
    rf"(?P<number>{NUMBER})(?<![月年]\d)(?<![月年]\d\d)元?(?P<after>{_NAME})|(?P<before>{_NAME}"
    rf"|\$)(?P<figure>{NUMBER})元?",
    ["15万美元", "港币20万元", "澳门币8000元", "5000新加坡元", "新台币30万元", "2万美金", "900英镑", "USD5000", "$800"],
    ["2019年3月1日元旦", "3月15日元宵", "人民币5万元"],
)
_CURRENCY = re.compile(_NAME)
_CURRENCY_BEFORE = re.compile(rf"(?:{_NAME}|\$)\Z")
_CONVERTED = re.compile(rf"，?(?:折合|折算[为成]?|约?合|即|相当于)人民币{NUMBER}元?")
_MAY_BE_FOREIGN = re.compile(r"[元圆](?<=[美港欧日韩澳加门坡台].)|币(?<!民币)|美金|英镑|USD|HKD|EUR|\$")


def parse_sum(written: str) -> int | None:
    """A lone last digit takes the next unit down: 3万5 is 35,000, as 三万五 is. 30,005 is written 3万零5."""
    if written[-2:-1] in ("万", "千") and written[-1] in "123456789":
        written = written[:-1] + "一二三四五六七八九"[int(written[-1]) - 1]
    return parse_int(written)


def is_foreign(text: str, start: int, end: int) -> bool:
    """Whether a foreign currency is named just before or after the sum in a span."""
    return bool(_CURRENCY.match(text, end) or _CURRENCY_BEFORE.search(text, max(0, start - 4), start))


def as_yuan(words: str) -> tuple[str, str]:
    """The words with foreign sums spelt as yuan are, so that they can be compared, and the first one's currency."""
    found = FOREIGN_SUM.search(words) if _MAY_BE_FOREIGN.search(words) else None
    if not found:
        return words, "CNY"
    name = found["after"] or found["before"]
    code = next(code for prefix, code in _CODES.items() if name.startswith(prefix))
    return FOREIGN_SUM.pattern.sub(r"\g<number>\g<figure>元", _CONVERTED.sub("", words)), code
