"""What the court allows each bereaved plaintiff for the funeral, medical care and lost support."""

import re

from extractors.taiwan.factors.costs import find_heads, shares, sum_beside, without_asides
from extractors.taiwan.factors.statements import Statement, Statements
from extractors.taiwan.factors.subjects import Subjects
from extractors.text.numerals import find_sums
from extractors.text.rules import Finding, Rule

VERDICT = Rule(
    "allowed.verdict",
    r"(?P<no>不應准許|不[能予]准許|(?<!有)[無非]理由|[屬即洵為]無據|[非難][認謂]?有[據理]|應予駁回|不得請求|礙難|無從准許)"
    r"|(?<!是否)有理由|有據|[應自][予可]?准許|應予准|即屬正當|[應自]屬可採",
    ["為有理由", "核屬有據", "不應准許"],
)
ENTITLED = Rule(
    "allowed.entitled",
    r"(?<![不非])得[^，；。]{0,8}(?:請求|求償)[^，；。？?]{0,24}$",
    ["得請求被告賠償之"],
    ["不得請求"],
)
OTHER_TOPIC = Rule(
    "allowed.other_topic",
    "慰撫|撫慰|慰藉|非財產|修[理復繕]|維修|過失相抵|與有過失|強制|利息起|遲延|綜上|雖|，[然惟]",
    ["慰撫金"],
)
THE_REST = Rule("allowed.the_rest", "逾|超過|其餘|其他|餘則|歲以?前", ["逾此部分"])
AT_ISSUE = Rule("allowed.at_issue", "有無理由|是否有理由", ["，有無理由？"])
_ADDED = ("＋", "+")
_VERDICT_RANK, _ADDED_RANK = 1, 2


def read_allowed_costs(subjects: Subjects) -> Statements:
    text = subjects.text
    matches = find_heads(subjects, "allowed", "court")
    limits = [match.start() for _, match in matches[1:]] + [len(text)]
    for (head, match), limit in zip(matches, limits, strict=False):
        found, each = sum_beside(text, match)
        if found and _is_added_up(subjects, found):
            finding, rank = Finding(found.value, found.start, found.end, "allowed.added_up"), _ADDED_RANK
        elif ruled := _ruled(subjects, match, found, limit):
            finding, rank = ruled, _VERDICT_RANK
        else:
            continue
        each = each or finding.value == 0
        for party, share in shares(text, subjects.plaintiffs_at(match.start()), finding, each=each):
            yield party, Statement(f"{head}_allowed_twd", share, rank)


def _is_added_up(subjects: Subjects, found: Finding[int]) -> bool:
    """Whether it is a term of the court's own total, and not of the claim's in a list of the issues."""
    text = subjects.text
    is_term = text.startswith(_ADDED, found.end) or text.endswith(_ADDED, 0, found.start)
    return (
        is_term
        and subjects.by_court(found.start)
        and not AT_ISSUE.search(text, *subjects.judgment.sentence_at(found.start))
    )


def _ruled(subjects: Subjects, head: re.Match[str], named: Finding[int] | None, limit: int) -> Finding[int] | None:
    """The sum that the sentence grants, if it rules on this head before it turns to another."""
    text = subjects.text
    start, end = subjects.judgment.sentence_at(head.start())
    verdict = VERDICT.search(text, head.end(), min(end, limit))
    if not subjects.by_court(verdict.start() if verdict else head.start()):
        return None
    if named and ENTITLED.search(text, max(start, head.start() - 40), head.start()) and not (verdict and verdict["no"]):
        return Finding(named.value, named.start, named.end, ENTITLED.name)
    if not verdict or OTHER_TOPIC.search(text, head.end(), verdict.start()):
        return None
    if verdict["no"]:
        wholly = not THE_REST.search(text, start, verdict.start()) and "養" in head[0]
        defends = "抗辯" in text[start : verdict.start()] or "辯稱" in text[start : verdict.start()]
        return Finding(0, head.start(), verdict.end(), VERDICT.name) if wholly and not defends else None
    ruling = without_asides(text[head.end() : verdict.start()])
    values = {found.value for found in find_sums(ruling)}
    return Finding(values.pop(), head.start(), verdict.end(), VERDICT.name) if len(values) == 1 else None
