"""Short ways to write this package's rules, and the fragments that several share."""

import re

from extractors.text.rules import Rule

NOTE = "(?:借条|借据|欠条|欠据|条据|书面[凭字][证据]|借款(?:合同|协议|凭证|单|条)|条子|字据)"


def rule(name: str, pattern: str, examples: str, near_misses: str = "", opens_with: str | None = None) -> Rule:
    """Examples and near misses are separated by spaces."""
    return Rule(name, pattern, examples.split(), near_misses.split(), opens_with)


def any_of(name: str, words: str) -> Rule:
    """A rule that finds any of these plain words."""
    return rule(name, "|".join(words.split()), words)


def near(characters: int, but: str = "") -> str:
    """A short gap within one clause, with none of the letters in `but`."""
    return rf"[^，。；\n{but}]{{0,{characters}}}?"


LABEL = rule("defendant_label", r"被告\d+", "被告2")
SPELT_LABEL = rule(
    "spelt_defendant_label",
    r"第(?P<before>[一二三四五])被告(?!\d)|被告(?P<after>[一二三四五])"
    r"(?![直次起同共并再方家年个月日天分笔份张万千百十名位拖致般律概向旦期○零]|人[^民]|[一二三四五六七八九])"
    r"|被告(?P<first>一)(?=一个?人|一直|向原告)|被告(?P<later>[二三四五])(?=[一向家同共])",
    "第二被告 被告二签字 被告一一个人 被告二家里 被告一一直 被告一向原告借款",
    "被告一直 被告一次性 被告二人借款 被告三万元",
)
_MAY_BE_SPELT = re.compile("被告(?:[一二三四五]|(?<=第.被告))")
AGREES = rule(
    "agrees",
    r"约定|承诺|载明|写明|注明|言明|明确|答应|保证[于在Ⓓ]|定于|[说讲谈]好|[商讲议]定|[讲订]明|写[的着]"
    r"|(?<=[条据面上])写|应[于在当]|内容",
    "约定 保证于 应于 讲好 议定 订明 写的 上面写",
)


def with_labels(words: str) -> str:
    """被告二 and 第二被告 as the label 被告2, which masking gives only to a name."""

    def label(found: re.Match[str]) -> str:
        gap = " " if found.string[found.end() : found.end() + 1].isdigit() else ""
        return f"被告{'一二三四五'.index(found[str(found.lastgroup)]) + 1}{gap}"

    return SPELT_LABEL.pattern.sub(label, words) if _MAY_BE_SPELT.search(words) else words
