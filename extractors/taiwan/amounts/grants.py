"""Claims that the court grants without repeating their sums."""

from dataclasses import replace

from extractors.taiwan.amounts.solatium import SOLATIUM, STANDING
from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import PLAINTIFF
from extractors.text.rules import Finding, Rule

ONLY_IMPLIED = "the award is only implied"

GRANTED_WITHOUT_A_SUM = Rule(
    "granted without a sum",
    r"(?:一切情|[審斟衡]酌)[^。]{0,200}?認[^。]{0,50}?(?:[尚核應均洵][屬稱](?:適當|相當|允當|合理|公允|妥適)|[尚並]?[無未]過高|尚無不當)"
    r"|慰撫金[^。]{0,40}?(?:不爭執|無意見|同意給付|認諾|自認)[^。]{0,60}?(?:准許|有據|有理由|所得請求)",
    ["審酌兩造資力，認原告請求之慰撫金尚屬適當", "原告請求之慰撫金為被告所不爭執，應予准許"],
)
CLAIM_FITS = Rule(
    "the claim is held fitting",
    r"(?:地位|一切情)[^。]{0,300}?請求[^。]{0,60}?(?:[屬稱為](?:[適相允]當|公允|合理)|[無非未不謂]過高|[應均如數][予數]准許)",
    [
        "等一切情狀，原告請求之金額尚屬適當",
        "兩造之地位，原告之請求核屬公允",
        "地位，其請求難謂過高",
        "地位，所為請求應予准許",
    ],
)
SETS_A_SUM = Rule("sets a sum of its own", r"[\d○█][萬元]|附表|如[左下]", ["以80萬元", "如附表", "如下"])
REFUSAL = Rule("refusal", "駁回|無理由|無據|不應|不能准", ["應予駁回", "為無理由", "即屬無據", "不應准許", "不能准許"])
ONLY_EXECUTION_REFUSED = Rule(
    "only provisional execution is refused",
    r"(?<=。)原告(?:其餘)?假執行之聲請均?駁回",
    ["。原告假執行之聲請駁回", "。原告其餘假執行之聲請駁回"],
)
OWN_CLAIM_FITS = Rule(
    "one plaintiff's claim is held fitting",
    rf"{PLAINTIFF}[^，。；\d]{{0,30}}，?[尚核應均則][屬稱](?:[適相允]當|公允)",
    ["🄰__之請求尚屬相當", "🄰__、🄱__部分，核屬公允"],
)
CUT_DOWN = Rule(
    "cut down",
    r"(?<![無未非不謂])過高|逾此|超過|[酌核]減|附表[^。]{0,8}所示",
    ["尚屬過高", "逾此部分", "應予核減", "如附表所示"],
    ["並非過高"],
)


def grant_as_claimed(judgment: Judgment, claimants: list[Claimant]) -> None:
    """The court may grant a claim without repeating its sum: in so many words, or by dismissing nothing."""
    ground = _granted_in_words(judgment) or _granted_in_full(judgment)
    for claimant in claimants:
        if ground and claimant.claimed:
            claimant.doubts += [ONLY_IMPLIED] if ground.rule == CLAIM_FITS.name else []
            claimant.awarded = replace(ground, value=claimant.claimed.value)


def grant_beside_the_others(judgment: Judgment, claimants: list[Claimant]) -> None:
    """`甲之請求尚屬相當，其餘原告應核減為…`: the sentence that cuts some claims may grant another without its sum."""
    for span in {judgment.sentence_at(claimant.awarded.start) for claimant in claimants if claimant.awarded}:
        for match in OWN_CLAIM_FITS.finditer(judgment.modern, *span):
            for claimant in claimants:
                if claimant.claimed and not claimant.awarded and claimant.party in judgment.named_in(match[0]):
                    claimant.awarded = OWN_CLAIM_FITS.finding(claimant.claimed.value, match)


def _granted_in_words(judgment: Judgment) -> Finding[int] | None:
    text = judgment.modern
    reasons = judgment.section_spans("court")
    words = (word for rule in (SOLATIUM, STANDING) for span in reasons for word in rule.finditer(text, *span))
    is_upheld = any("給付原告" in judgment.text[slice(*span)] for span in judgment.spans("ruling"))
    end = 0
    for offset in sorted(word.start() for word in words):
        if offset < end:
            continue
        start, end = judgment.sentence_at(offset)
        if CUT_DOWN.search(text, start, end):
            continue
        if SOLATIUM.search(text, start, end) and (match := GRANTED_WITHOUT_A_SUM.search(text, start, end)):
            return GRANTED_WITHOUT_A_SUM.finding(0, match)
        match = CLAIM_FITS.search(text, start, end) if is_upheld and not REFUSAL.search(text, start, end) else None
        if match and not SETS_A_SUM.search(text, match.start(), end):
            return CLAIM_FITS.finding(0, match)
    return None


def _granted_in_full(judgment: Judgment) -> Finding[int] | None:
    for start, end in judgment.spans("ruling"):
        ruling = ONLY_EXECUTION_REFUSED.pattern.sub("", judgment.text[start:end])
        if "給付" in ruling and "駁回" not in ruling and "其餘" not in ruling and "由原告負擔" not in ruling:
            return Finding(0, start, end, "granted in full")
    return None
