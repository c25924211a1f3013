"""The solatium that a court of second instance fixes.

Such a judgment recites the first court's sum and each side's, so only the sentence in which this court weighs the
circumstances counts. Where there are several plaintiffs, the reader of first instances tells whose each sum is.
"""

from collections.abc import Iterator

from extractors.taiwan.amounts.solatium import SOLATIUM
from extractors.taiwan.amounts.sums import AMOUNT, amount_of
from extractors.taiwan.appeals.roles import with_first_roles
from extractors.taiwan.award_sentences import award_sentence
from extractors.taiwan.claimants import read_claimants
from extractors.taiwan.document.judgment import Judgment, parse
from extractors.taiwan.masking import Masker
from extractors.text.rules import Finding, Rule
from warehouse.schema.table import Row

_LONGEST_REASONING, _CAPTION_AND_RULING = 900, 1000

LAST_PRAYER = Rule("a party's prayer on appeal", r"聲明[^。，]{0,8}：", ["並答辯聲明：上訴駁回"])
WEIGHS = Rule(
    "the court has weighed the circumstances",
    r"一切情[狀形況事]|等情[狀形況事節]?後?，?(?:本院)?[因應]?認|(?:本院|爰)[審斟衡]酌|(?<=情[狀形]。)本院認",
    ["等一切情狀", "等情，本院認", "本院審酌", "爰斟酌", "等情狀。本院認"],
)
CLAUSE = Rule("a clause", r"[^，；。]+", ["應予准許"])
APPROVES = Rule(
    "a sum is approved",
    r"(?<![非不難未])(?:[適相允妥]當|為當|合理|公允|[妥合]適|適[宜洽]|有據|有理由|為宜|應予?准許)|[無未](?:不[當合]|違誤|過[高低])",
    [
        *("為適當", "為當", "尚稱合理", "公允", "妥適", "適宜", "即屬有據", "為有理由", "為宜", "應予准許"),
        *("並無不當", "核無違誤", "尚無過高"),
    ],
    ["尚非適當"],
)
DISAPPROVES = Rule(
    "a sum is disapproved",
    r"(?<![無未非])(?:過[高低]|偏[高低])|[逾超]|無理由|難[認謂]",
    ["尚嫌過低", "略為偏高", "逾此部分", "為無理由", "難認有據"],
    ["尚無過高"],
)
ADDS = Rule(
    "a sum on top of the first", r"再(?:連帶)?(?:給付|賠償|請求)|增加", ["應再連帶給付", "再賠償", "得再請求", "應增加"]
)
REPORTED = Rule(
    "the end of a party's or the first court's words", r"等語|云云|固非無見", ["過高等語", "過低云云", "固非無見"]
)
TALLIED = Rule(
    "the solatium in a tally",
    r"[+＋](?:(?:精神)?慰[撫藉]金|非財產上之?損害(?:賠償)?)",
    ["＋精神慰撫金", "+慰藉金", "＋非財產上之損害賠償"],
)
RECITES = Rule("another's tally", r"原審|原判決|主張|抗辯", ["原審判准", "原判決認", "上訴人主張", "抗辯"])


def read_awards(text: str) -> list[Row]:
    """Rows of `appeal_awards`, without their key."""
    judgment = parse(text, is_complaint=False)
    if not (sums := list(_approved_sums(judgment)) or _tallied_sum(judgment)):
        return []
    masker = Masker(judgment)
    sentences = {each.value: award_sentence(judgment, masker, each) for each in sums}
    if len(sums) == 1 and sums[0].rule == ADDS.name:
        return [{"added_twd": sums[0].value, "sentence": sentences[sums[0].value]}]
    if "反訴" in judgment.text[:_CAPTION_AND_RULING] or any(each.rule == ADDS.name for each in sums):
        return []  # a counterclaim's solatium is not the plaintiff's
    owned = list(_by_plaintiff(text))
    if {row["awarded_twd"] for row in owned} != sentences.keys():
        owned = [{"awarded_twd": value} for value in sentences]
    return [row | {"sentence": sentences[row["awarded_twd"]]} for row in owned]


def _approved_sums(judgment: Judgment) -> Iterator[Finding[int]]:
    text = judgment.text
    weighed = {judgment.sentence_at(m.start())[1]: m.end() for m in WEIGHS.finditer(text, _reasons_start(text))}
    for end, start in weighed.items():
        if REPORTED.search(text, max(start, end - 30), end) or not _is_about_a_solatium(judgment, start, end):
            continue
        clauses = list(CLAUSE.finditer(text, start, end))
        for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
            verdict = text[max(text.rfind("元", *clause.span()), clause.start()) : clause.end()]
            if following and "元" not in following[0] and not APPROVES.search(verdict):
                verdict += following[0]
            if APPROVES.search(verdict) and not DISAPPROVES.search(verdict):
                rule = ADDS if ADDS.search(clause[0]) else APPROVES
                amounts = ((amount_of(match), match) for match in AMOUNT.finditer(text, *clause.span()))
                yield from (rule.finding(value, match) for value, match in amounts if value)


def _tallied_sum(judgment: Judgment) -> list[Finding[int]]:
    """A solatium that nobody contests any more appears only where the court adds the heads up."""
    text, found = judgment.text, {}
    for term in TALLIED.finditer(text, max(_reasons_start(text), len(text) // 2)):
        amount, start = AMOUNT.match(text, term.end()), judgment.sentence_at(term.start())[0]
        if (
            amount
            and text[amount.end() : amount.end() + 1] in "+＋=＝"
            and not RECITES.search(text, start, term.start())
        ):
            found[amount_of(amount)] = amount
    return [TALLIED.finding(value, match) for value, match in found.items() if value and len(found) == 1]


def _reasons_start(text: str) -> int:
    return max((match.end() for match in LAST_PRAYER.finditer(text, 0, len(text) * 2 // 3)), default=0)


def _is_about_a_solatium(judgment: Judgment, start: int, end: int) -> bool:
    """The conclusion names it, or else weighs the parties' suffering under a heading that does."""
    text = judgment.modern
    if SOLATIUM.search(text, start, end):
        return True
    first = max(start - _LONGEST_REASONING, 0)
    return bool(SOLATIUM.search(text, first, start)) and any(
        word in text[judgment.sentence_at(start)[0] : end] for word in ("痛苦", "地位")
    )


def _by_plaintiff(text: str) -> Iterator[Row]:
    judgment = Judgment(rewritten) if (rewritten := with_first_roles(text)) else None
    for claimant in read_claimants(judgment) if judgment and judgment.human_plaintiffs else ():
        if claimant.awarded:
            yield {
                "harm": claimant.harm,
                "relation": claimant.relation and claimant.relation.value,
                "claimed_twd": claimant.claimed and claimant.claimed.value,
                "awarded_twd": claimant.awarded.value,
            }
