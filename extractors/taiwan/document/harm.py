"""Whether a suit is over a death or an injury, who was hurt, and which harm a sum of solatium is for."""

import re
from functools import lru_cache

from extractors.taiwan.document.claimant import Harm
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import PLAINTIFF, VICTIM, Party
from extractors.text.rules import Finding, Rule

DEATH_CLAIM = Rule("ground of a death claim", r"194條|喪葬|殯葬|致人?於?死", ["民法第194條", "過失致死"])
KILLED = Rule(
    "a death",
    r"不治(?!或|之|療)|過失致人?於?死(?!傷)|[而後日時許場已因][^，。；]{0,10}?(?:死亡|身亡)|[🄐-🄩]_*+之?(?:死亡|身亡|過世)|[喪殯]葬費",
    ["送醫後不治死亡", "支出喪葬費"],
    ["重大不治或難治之傷害"],
)
MOURNED = Rule(
    "bereavement claim",
    r"第?194條|[喪殯]葬費|喪[子女父母偶夫妻親]|天人永隔|白髮人|[痛頓驟]失(?:至親|親人|愛[子女妻])",
    ["依民法第194條請求", "喪子之痛"],
)
OWN_INJURY = Rule(
    "own injury",
    r"受傷|傷勢|(?:系爭|上開|[前上][揭述開]|所受之?|等)傷害|[挫擦]傷|骨折|身體[權、及]|健康權|後遺症|臥床",
    ["因系爭傷害受有痛苦"],
)
DEATH_WORD = Rule("death word", r"死|亡|喪(?![失葬])|過世|逝|天人|白髮|[痛頓驟]失|天倫|至親|194條", ["因被害人死亡"])
HURT = Rule(
    "plaintiff hurt",
    rf"(?P<who>(?:原告)?{PLAINTIFF}(?:[、及與](?:原告)?{PLAINTIFF}){{0,9}}+|原告)(?:（[^（）]{{0,20}}）)?"
    r"(?:(?!原告|被害人|訴外人|之[父母子女配])[^。；🄐-🅩]){0,24}?受有?(?:(?!精神|損害|痛苦)[^。；🄐-🅩]){0,30}?(?:[挫擦裂扭外]傷|骨折|出血|震盪|損傷)",
    ["致原告🄰__人車倒地，受有左膝擦傷"],
    ["原告之子🄐__受有顱骨骨折"],
    opens_with="原🄰-🅉",
)
NO_CAUSATION = Rule(
    "death not caused by the accident",
    r"死亡[^。；]{0,40}?(?:[無不]具?有?|難[認謂][^。；]{0,24}?有|欠缺)(?:相當)?之?因果關係"
    r"|(?:難[認謂以]|無[從法]|不足以?|未能|並?未(?=舉?證))(?:[證認]|[^。；，]{0,4})[^。；，]{0,24}?死亡[^。；]{0,30}?因果關係",
    ["其死亡與系爭事故間並無相當因果關係", "難認🄐__之死亡與系爭事故有因果關係", "並未證明死亡與車禍有因果關係"],
    ["過失行為與死亡間有相當因果關係"],
)
INHERITED = Rule(
    "inherited claim",
    rf"(?:原告|{PLAINTIFF})(?:(?!被告)[^。，]){{0,16}}?(?:承受(?:本件)?訴訟|(?<!被)繼承人)|繼承之?法律關係",
    ["原告🄰__即林遠岫之承受訴訟人"],
    ["被告應於繼承被繼承人之遺產範圍內給付"],
    opens_with="原繼🄰-🅉",
)
VICTIMS_OWN = Rule(
    "the victim's own solatium",
    rf"[認是則故，](?:被害人|被繼承人)?{VICTIM}(?:生前)?所?[得可]?(?:向被告)?請求(?:被告)?(?:賠償|給付)?之?(?:精神)?(?:慰[撫藉]金|非財產上之?損害)",
    [
        "認🄐__得請求之慰撫金以300,000元為適當",
        "是被繼承人🄐__請求被告賠償精神慰撫金20萬元",
        "故被害人🄐__生前得向被告請求給付非財產上損害10萬元",
    ],
    ["認🄰__得請求之慰撫金", "原告之父🄐__請求權"],
)
RELATIVES_CLAIM = Rule(
    "relative's claim",
    r"195條第?(?:1項[、及]第?|1[、及])?3項|身[分份]法益|身[分份]權",
    ["依民法第195條第3項", "基於母子關係之身分法益"],
)
_NOT_A_PERSONS_DEATH = re.compile("規則第194條|[犬狗貓]|寵物")
_NOT_A_FINDING = re.compile("辯|云云|[如若倘]|[不非無難]足?[可足]?採(?!信)|？|鑑定意見|尚難認無|非無")
_THE_DEAD = re.compile(VICTIM)
_OWNER_TO_SUM = 45


def is_about_a_death(judgment: Judgment) -> bool:
    """Whether the plaintiffs sue over a person's death. Quoted statutes and a party's later death don't count."""
    if not (judgment.speaks_of_death and DEATH_CLAIM.search(judgment.modern)):
        return False
    spans = judgment.spans("procedure", "plaintiff", "agreed", "court", "annex")
    if not any(_is_stated(judgment, KILLED, *span) for span in spans):
        return False
    if any(_is_stated(judgment, MOURNED, *span) for span in spans):
        return True
    is_invoked = any(ground in judgment.modern for ground in ("194條", "他人致死"))
    is_inherited = "194條" not in judgment.modern and "承受" in judgment.text and INHERITED.search(judgment.modern)
    return is_invoked and bool(judgment.victims) and not injured_plaintiffs(judgment) and not is_inherited


def denies_causing_death(judgment: Judgment, *, by_the_accident: bool = False) -> bool:
    """`by_the_accident` passes over a finding that clears only one defendant, or one of their acts."""
    findings = (match for span in judgment.spans("court") for match in NO_CAUSATION.finditer(judgment.modern, *span))
    sentences = (judgment.modern[slice(*judgment.sentence_at(match.start()))] for match in findings)
    denials = (sentence for sentence in sentences if not _NOT_A_FINDING.search(sentence))
    return any(not by_the_accident or "事故" in denial or "車禍" in denial for denial in denials)


def is_the_victims_own(judgment: Judgment, award: Finding[int]) -> bool:
    """Whether it is for what the dead person suffered, which the heirs inherit: no award for the death."""
    start = max(judgment.sentence_at(award.end - 1)[0], award.end - _OWNER_TO_SUM)
    return bool(VICTIMS_OWN.search(judgment.modern, start, award.end) and INHERITED.search(judgment.modern))


def harm_at(judgment: Judgment, start: int, end: int) -> Harm | None:
    """In a suit over a death, what the words in this span say a sum is for, if they say."""
    if DEATH_WORD.search(judgment.modern, start, end):
        return "death"
    if OWN_INJURY.search(judgment.modern, start, end):
        return "injury"
    is_a_relatives = RELATIVES_CLAIM.search(judgment.modern, start, end) and injured_plaintiffs(judgment)
    return "injury" if is_a_relatives and not _THE_DEAD.search(judgment.modern, start, end) else None


@lru_cache(maxsize=1)  # several stages ask it of one judgment
def injured_plaintiffs(judgment: Judgment) -> frozenset[Party]:
    """The plaintiffs who are said to have been hurt themselves."""
    injured: set[Party] = set()
    for match in HURT.finditer(judgment.modern):
        if match["who"] != "原告" or len(judgment.plaintiffs) == 1:
            injured.update(judgment.named_in(match["who"]) or judgment.plaintiffs)
    return frozenset(injured)


def _is_stated(judgment: Judgment, rule: Rule, start: int, end: int) -> bool:
    text = judgment.modern
    for match in rule.finditer(text, start, end):
        around = text[max(match.start() - 40, 0) : match.end() + 40]
        if not _NOT_A_PERSONS_DEATH.search(around) and "不法侵害他人" not in around and "之人，" not in around:
            return True
    return False
