"""A short answer to the judge, reworded as the statement that it makes."""

import re

from extractors.mainland.loans.patterns import rule

YES_OR_NO = rule(
    "yes_or_no",
    r"有无|是否|有没有|是不是|(?P<verb>\w)不(?P=verb)|(?<=\w)(?:吗|没有|没)$",
    "有无催讨 知不知道 催过吗 催过没有 催过没",
)
SHORT_ANSWER = rule(
    "short_answer",
    r"(?:(?:那倒|这方面|这个|暂时|目前|确实|一直|[都也均])?(?P<no>没有?|[无未否]|不是?|从未|从来没有?|没好意思.|拿不出"
    r"|提供不了|无法提供)"
    r"(?:证据)?|[是有对嗯]|属实|是我(?:本人)?[写签打发])[过的]?(?=[，。！]|$)"
    r"|(?P<echo_no>不|没有?)?(?P<echo>\w{1,3}?)[过了]?的?(?=[，。]|$)",
    "那倒没有 没好意思要 都没有。 这方面拿不出证据 这个提供不了 暂时无法提供 目前没有 确实没有 一直没有 属实 "
    "是我本人写的 没有。 无 不是 从未 从来没有 是的， 催过， 不知道。 没催过",
)
NOT_WRITTEN = rule(
    "not_written",
    r"(?:借条|合同|当时)?[上里中]?[没未]有?(?:[写讲说提]|约定)过?(?=[，。]|$)",
    "当时没讲过 借条上没写。 合同里没有约定",
)
BLANK = rule(
    "asks_a_figure", r"何时|什么时[候间]|哪一?天|多少钱?|多[长久](?:时间)?", "何时 什么时候 哪天 多少 多长时间"
)
FIGURE_FIRST = rule(
    "answers_a_figure", r"(?:是在?|在)?([\d一二两三四五六七八九十半][^，。]{0,24})", "是2020年5月1日 在2020年 三年"
)
ONLY_BY_SUIT = rule(
    "only_by_suit", r"(?:就是)?(?:这次|本次|本案)?起诉时?(?:。|$)", "就是这次起诉。 本案起诉时 本次起诉"
)
TOPICS = {
    "资金来源是": rule("asks_source", "来源|哪里?来", "资金来源？ 钱是哪来的"),
    "用于": rule("asks_use", "用途|用[于在到][何哪什]", "借款用途？ 用于何处"),
    "实际交付": rule(
        "asks_delivery",
        "(?:如何|怎么)(?:交付|给)|交付方式|(?:实际|到底)(?:交付|给|收|转|出借)[^，]{0,4}多少",
        "如何交付 怎么给的 交付方式 实际给了多少 到底给了多少",
    ),
    "约定利息": rule("asks_rate", "利[息率][^，]{0,4}(?:如何|怎么)约定|利率是?多少", "利息是如何约定的 利率是多少"),
    "被告已还": rule("asks_repaid", "还[了过款]多少", "还了多少"),
}


def with_question(question: str, answer: str) -> str | None:
    """有无向被告2主张权利？ and 没有 become 没有向被告2主张权利. None where the answer stands by itself."""
    clauses = re.split("[，。？?]", question)
    asking = [clause for clause in clauses if YES_OR_NO.search(clause)]
    short = SHORT_ANSWER.match(answer) if asking else None
    if short and (not short["echo"] or short["echo"][0] in "".join(asking)):
        denied = short["no"] or short["echo_no"]
        said = [_answered(clause, "没有" if denied else "") for clause in (asking if denied else asking[:1])]
        return "，".join(said) + answer[short.end() :]
    if asking and (written := NOT_WRITTEN.match(answer)):
        return _answered(asking[0], "没有") + answer[written.end() :]
    topic = next((topic for topic, asks in TOPICS.items() if asks.search(question)), None)
    if topic and len(answer) < 60 and not answer.startswith(("没", "不", "未", "无")):
        return topic + answer
    if BLANK.search(question) and ONLY_BY_SUIT.match(answer):
        return "没有向保证人主张过权利" if "保" in question or "被告2" in question else "没有催讨过"
    blank = next(filter(BLANK.search, clauses), None)
    if blank and (figure := FIGURE_FIRST.match(answer)):
        return BLANK.pattern.sub(lambda _: figure[1], blank, 1) + answer[figure.end() :]
    return None


def _answered(clause: str, negation: str) -> str:
    asks = YES_OR_NO.search(clause)
    if asks and asks.end() == len(clause):
        return negation + clause[: asks.start()]
    return YES_OR_NO.pattern.sub(lambda found: negation + (found["verb"] or ""), clause, 1)
