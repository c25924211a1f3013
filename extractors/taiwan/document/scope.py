"""What kind of suit a document is, and what harm each sum of solatium is for."""

import re
from functools import lru_cache

from extractors.taiwan.document.claimant import Harm
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import PLAINTIFF, Party
from extractors.text.rules import Rule

RECOURSE = Rule(
    "recourse",
    r"代位(?:行使|請求|求償|取得)|保險法第(?:29|42|53)條|求償權|內部分擔|第188條第3項|第281條",
    ["依保險法第53條代位行使被保險人之請求權"],
)
ROAD = Rule(
    "road accident",
    r"車禍|交通事故|肇事[主次原因責]|道路交通|車前狀況|人車倒地|191條之2|191之2|[兩二2]車[^，。]{0,6}碰撞|行車事故|[駕騎][駛乘車][^。]{0,120}?(?:碰撞|撞[擊及上到]|擦撞|追撞)",
    ["因本件車禍受傷", "駕駛小客車未注意車前狀況"],
    ["持木棍毆打原告"],
)
ON_PURPOSE = Rule("deliberate harm", r"基於[^，。]{0,14}?(?:犯意|故意)|毆打|辱罵|配偶權", ["竟基於傷害之犯意"])
BODILY_HARM = Rule(
    "bodily harm",
    r"挫傷|擦傷|裂傷|扭傷|撞傷|拉傷|燙傷|外傷|骨折|震盪|出血|[等之]傷害|傷勢|系爭傷|過失傷害|過失致|醫[療藥]費|死亡|不治|身亡"
    r"|受(?<![未無有何]受)有?傷(?<!有無受傷)",
    ["受有左膝挫傷", "致原告受傷", "送醫不治"],
    ["原告並未受傷", "車身刮傷"],
)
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
RELATIVES_CLAIM = Rule(
    "relative's claim",
    r"195條第?(?:1項[、及]第?|1[、及])?3項|身[分份]法益|身[分份]權",
    ["依民法第195條第3項", "基於母子關係之身分法益"],
)
_NOT_A_PERSONS_DEATH = re.compile("規則第194條|[犬狗貓]|寵物")
_NOT_A_FINDING = re.compile("辯|云云|[如若倘]|[不非無難]足?[可足]?採(?!信)|？|鑑定意見|尚難認無|非無")
_INSURER = re.compile("保險|補償基金|產物|健康保險署")


def reason_out_of_scope(judgment: Judgment) -> str | None:
    """Why no plaintiff's own first-instance claim is decided here, if none is."""
    if any(entry.capacity == "appellant" for entry in judgment.caption):
        return "an appeal"
    if not judgment.human_plaintiffs:
        is_recourse = RECOURSE.search(judgment.text) or any(_INSURER.search(p.name) for p in judgment.plaintiffs)
        return "a recourse suit" if is_recourse else "no plaintiff is a person"
    return None


def is_road_accident(judgment: Judgment) -> bool:
    text = judgment.text
    first_assault = ON_PURPOSE.search(text)
    if first_assault is None:
        return ROAD.search(text) is not None
    return len(ROAD.pattern.findall(text)) > len(ON_PURPOSE.pattern.findall(text, first_assault.start()))


def is_about_a_death(judgment: Judgment) -> bool:
    """Whether the plaintiffs sue over a person's death. Quoted statutes and a party's later death don't count."""
    if not (judgment.speaks_of_death and DEATH_CLAIM.search(judgment.text)):
        return False
    spans = judgment.spans("procedure", "plaintiff", "agreed", "court", "annex")
    if not any(_is_stated(judgment, KILLED, *span) for span in spans):
        return False
    if any(_is_stated(judgment, MOURNED, *span) for span in spans):
        return True
    return "194條" in judgment.text and bool(judgment.victims) and not injured_plaintiffs(judgment)


def denies_causing_death(judgment: Judgment) -> bool:
    findings = (match for span in judgment.spans("court") for match in NO_CAUSATION.finditer(judgment.tagged, *span))
    sentences = (judgment.tagged[slice(*judgment.sentence_at(match.start()))] for match in findings)
    return any(not _NOT_A_FINDING.search(sentence) for sentence in sentences)


def harm_at(judgment: Judgment, start: int, end: int) -> Harm | None:
    """In a suit over a death, what the words in this span say a sum is for, if they say."""
    if DEATH_WORD.search(judgment.tagged, start, end):
        return "death"
    return "injury" if OWN_INJURY.search(judgment.tagged, start, end) else None


@lru_cache(maxsize=1)  # several stages ask it of one judgment
def injured_plaintiffs(judgment: Judgment) -> frozenset[Party]:
    """The plaintiffs who are said to have been hurt themselves."""
    injured: set[Party] = set()
    for match in HURT.finditer(judgment.tagged):
        if match["who"] != "原告" or len(judgment.plaintiffs) == 1:
            injured.update(judgment.named_in(match["who"]) or judgment.plaintiffs)
    return frozenset(injured)


def _is_stated(judgment: Judgment, rule: Rule, start: int, end: int) -> bool:
    text = judgment.tagged
    for match in rule.finditer(text, start, end):
        around = text[max(match.start() - 40, 0) : match.end() + 40]
        if not _NOT_A_PERSONS_DEATH.search(around) and "不法侵害他人" not in around and "之人，" not in around:
            return True
    return False
