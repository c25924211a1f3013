"""Sums in a currency other than the yuan."""

import re

from extractors.text.numerals import NUMBER
from extractors.text.rules import Rule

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
_CONVERTED = re.compile(rf"，?(?:折合|折算[为成]?|约?合|即|相当于)人民币{NUMBER}元?")
_MAY_BE_FOREIGN = re.compile(r"[元圆](?<=[美港欧日韩澳加门坡台].)|币(?<!民币)|美金|英镑|USD|HKD|EUR|\$")


def as_yuan(words: str) -> tuple[str, str]:
    """The words with foreign sums spelt as yuan are, so that they can be compared, and the first one's currency."""
    found = FOREIGN_SUM.search(words) if _MAY_BE_FOREIGN.search(words) else None
    if not found:
        return words, "CNY"
    name = found["after"] or found["before"]
    code = next(code for prefix, code in _CODES.items() if name.startswith(prefix))
    return FOREIGN_SUM.pattern.sub(r"\g<number>\g<figure>元", _CONVERTED.sub("", words)), code
