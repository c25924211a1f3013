"""The claims that are made or amended in the turns of a hearing or a complaint."""

import re
from itertools import groupby, islice

from extractors.mainland.claims.amendments import amend
from extractors.mainland.claims.prayer import PRAYER_OPENS, Claim, find_prayer, make_claim, split_claims
from extractors.mainland.claims.terms import MONEY, PAYS
from extractors.mainland.document.passages import clause_around
from extractors.mainland.document.pleadings import Turn
from extractors.text.rules import Rule

PLAIN_DEMAND = Rule(
    "plain_demand",
    r"(?:诉讼(?:请求|要求|目的)|请求事项|诉[请求])(?:就?是|为|如下)?|(?<![^，。：）\n])(?=[1一][、.]|第一[，：])"
    r"|(?:[要请]求|希望|[让叫要请]|责令|判)(?=[^，。；]{0,16}(?:[还付]|清偿|[要追讨]回))"
    r"|^(?=[^，。；借]{0,8}还[^没有未是])",
    [
        *("诉讼请求就是", "请求事项如下", "诉求为", "（宣读）一、", "有两项，第一，", "希望他把钱还了"),
        *("让被告付利息", "责令被告清偿", "判他还", "要求还", "请法院帮我追回", "还我五万"),
    ],
    ["被告至今还没有", "共计1.5万元"],
)
_RECITES_CLAIMS = re.compile(r"原告[^，。]{0,8}(?:诉讼请求|诉请|起诉要求)(?:是|为|如下)?")
_MOST_OPENINGS = 5
_INVITES_CLAIMS = re.compile(r"请求|诉请|诉求|诉状|[么何啥些]要求|原告[^，。]{0,6}陈述")
_MEDIATES = re.compile(r"调解(?:意[见向]|方案)|(?:同意|愿意|进行|组织|主持)[^，。]{0,4}调解")
_REFERS_BACK = re.compile(r"变更|增加|放弃|坚持")
_DEMANDS_AT_ONCE = re.compile(r"[1一][、.，]|（[1一]）|(?:判令|[两二三]?被告)[^，。]{0,12}(?:[归偿返]还|支付)")


def spoken_claims(turns: list[Turn], claims: list[Claim]) -> list[Claim]:
    """`claims` as these turns leave them. With no formal prayer, the first demand in a plaintiff's or judge's words."""
    if found := _claims_after(turns, claims):
        return found
    asked = ""
    for index, turn in enumerate(turns):
        words = turn.words
        if turn.role == "judge":
            asked = words
            openings = _RECITES_CLAIMS.finditer(words)
        elif turn.role == "plaintiff" and not _MEDIATES.search(asked):
            openings = PLAIN_DEMAND.finditer(words)
        else:
            continue
        for opening in islice(openings, _MOST_OPENINGS):
            found = split_claims(words, opening.end(), len(words), PLAIN_DEMAND.name)
            if found := found or _demand_of_the_sum(words, opening.end()):
                return _claims_after(turns[index + 1 :], amend(found, words, (found[-1].span[1], len(words))))
    return []


def _claims_after(turns: list[Turn], claims: list[Claim]) -> list[Claim]:
    """The claims after these turns: `claims` or the first prayer spoken, as the plaintiff then amends it.

    A prayer that is read out replaces that of the complaint; the summing-up that repeats it does not.
    """
    spoken, asked = False, ""
    for role, group in groupby(turns, key=lambda turn: turn.role):
        words, start = "\n".join(turn.words for turn in group), 0
        if role == "judge":
            asked = words.rsplit("\n", 1)[-1]
        if role != "plaintiff" or _MEDIATES.search(asked):
            continue  # what is offered in mediation binds nobody
        repeats = spoken or (claims and _REFERS_BACK.search(words, 0, 30))
        if not repeats and (prayer := _spoken_prayer(words, asked, is_first=not claims)):
            claims, spoken, start = prayer, True, prayer[-1].span[1]
        if claims:
            claims = amend(claims, words, (start, len(words)))
    return claims


def _demand_of_the_sum(words: str, demand: int) -> list[Claim]:
    """In 借了我5万元，要求他偿还, the sum is named before it is asked for. With two sums, neither is sure."""
    sentence = clause_around(words, demand, demand, stops="。\n")
    claim = make_claim(words[slice(*sentence)], sentence, PLAIN_DEMAND.name)
    named_once = len(MONEY.pattern.findall(words)) == 1 and claim.terms.total("principal")
    return [claim] if named_once and "借" in claim.words and PAYS.search(words, demand, sentence[1]) else []


def _spoken_prayer(words: str, asked: str, *, is_first: bool) -> list[Claim]:
    invited = _INVITES_CLAIMS.search(asked) and "最后" not in asked
    opens_with_demand = (invited or not asked) and _DEMANDS_AT_ONCE.match(words)
    if opens_with_demand and (prayer := split_claims(words, 0, len(words), "invited")):
        return prayer
    if invited or words.startswith("诉讼请求") or (is_first and (not asked or PRAYER_OPENS.search(words))):
        return find_prayer(words, 0, len(words))
    return []
