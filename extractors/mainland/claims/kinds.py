"""The kind of a claim or an order."""

import re

from extractors.mainland.claims.terms import PAYS, Terms
from extractors.mainland.document.passages import blank_brackets
from extractors.text.rules import Rule

SECURES = Rule(
    "secures",
    r"(?:承担|负有?|履行)[^，；。]{0,14}(?:连带|保证|担保|共同|补充|抵押|清偿|还款|偿还|给付|履行)[^，；。]{0,8}(?:责任"
    r"|义务)"
    r"|优先[受清]?偿|[抵质]押权|拍卖|变卖|不能清偿|连带(?:责任|保证)|对[^，；。]{0,24}(?:共同|连带)(?:偿还|清偿|归还"
    r"|承担)(?!原告)|夫妻共同债务",
    ["对上述债务承担连带清偿责任", "享有优先受偿权", "承担共同还款责任"],
    ["连带偿还原告借款"],
    opens_with="承负履优抵质拍变不连对夫",
)
DECLARES = Rule("declares", r"解除|确认|撤销|注销|无效", ["解除借款合同", "确认合同无效"])
_LIABLE_FOR = re.compile(r"[^，；。]{0,60}?(?:[对就]|在[^，；。]{0,30}范围内)|[如若]")
_ON_ANOTHERS_DEBT = re.compile("对|^[如若]|有权|不能清偿")
_COSTS = re.compile(r"(?:本案|诉讼|一切|全部)[^，；。]{0,8}费|本案诉讼由")

_DEBT = re.compile("借款|债务|本[金息]|欠款|款项|还款|上述")


def kind_of(words: str, terms: Terms) -> str:
    """An item that joins several heads takes the kind of the main one."""
    blanked = blank_brackets(words)
    secures, pays = SECURES.search(blanked), PAYS.search(blanked)
    heads = [head for head in terms.heads if head != "total"]
    only_expenses = bool(heads) and set(heads) <= {"costs", "fees"}
    declares = DECLARES.search(blanked, 0, pays.start() if pays else len(blanked))
    if declares and not (terms.sums or (secures and "责任" in blanked) or "优先" in blanked):
        return "other"
    if secures and (not pays or pays.start() >= secures.start() or _LIABLE_FOR.match(blanked)):
        if "principal" in terms.sums and not _ON_ANOTHERS_DEBT.search(blanked):
            return "principal"
        if not only_expenses or "优先" in blanked or _DEBT.search(blanked, 0, secures.end()):
            return "guarantee"
    if only_expenses:
        return "fees" if "fees" in heads else "costs"
    if "principal" in heads or (terms.heads[:1] == ["total"] and pays):
        return "principal"
    if "penalty" in heads and "利息" not in blanked:
        return "penalty"
    return next((head for head in heads if head != "costs"), "costs" if _COSTS.search(blanked) else "other")
