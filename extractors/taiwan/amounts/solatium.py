"""Which of a judgment's sums are sums of solatium."""

import re
from collections.abc import Iterator
from dataclasses import replace

from extractors.taiwan.amounts.sums import ROUND_TWD, Figure, lists_of_sums
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import PLAINTIFF
from extractors.taiwan.document.sections import ITEM_SIGNS
from extractors.text.rules import Rule

_SOLATIUM = (
    r"慰[撫藉籍輔]+(?:金(?:費用)?|費用?)|撫慰金|慰撫|資慰藉|精神慰[問助]金"
    r"|非(?<!財產[及、與]非)(?<!財產上[及、與]非)財產上?之?(?:的|精神上?)?(?:損[害失]|賠償)"
    r"|精神上?(?:所受)?之?(?:痛苦之)?(?:損[害失]|賠償|補償|撫[卹恤]|慰藉)(?:賠償)?(?:費用?)?"
)
SOLATIUM = Rule("solatium", _SOLATIUM, ["精神慰撫金", "非財產上之損害", "精神賠償"], ["財產上損害"])
NAMED_AFTER = Rule(
    "solatium named after its sum",
    rf"整?(?:(?P<of>[之的](?:相當)?)|，?(?:[作做]?為|以[為資]?(?:[彌填]補其?)?)|計算之?|（即?)?(?:精神上?之?)?"
    rf"(?:{_SOLATIUM})(?(of)|(?![：為各]?(?:新[臺台]幣)?\d))",
    ["之精神慰撫金", "（精神慰撫金）", "，以彌補精神上之損害"],
)
OTHER_NAMED_AFTER = Rule(
    "another head named after its sum",
    r"(?:[之的]|（)(?:(?!計算|見|本院|扣|含|已)[^，。；、\d（）]){0,8}?(?:費|薪|保險|工作|勞動|理賠)|薪資(?!損|\d)",
    ["之醫療費用", "（喪葬費）"],
    ["之範圍內"],
)
_HEAD_OF_DAMAGE = r"(?<!訴訟)費|損失|薪|工資|勞動|扶養|車損|車資|修[理復繕]|折舊|看護|財物"
_TOTAL = r"[合總小]計|共計|總[額共和]|合共|以上|金額合|[，即]共(?!同)|受有?下列|損害總?額[為共]|[＝=＋+－×-]|計算式"
_PRAYER = r"提起本|求為判|之法律關係|聲明|利息|擔保|訴訟費|裁判費"
_PAYMENT = r"保險|強制險|理賠|補償基?金|扣除|扣抵|抵銷|[受請已]領|領取|已[先經]?[給賠支][付償]|和解"
_FAULT = r"與有過失|過失(?:比例|責任|相抵)"
_MEANS = r"所得(?![請向主受])|收入|月入|每月|財產[總價]|名下|存款|價值|現值|貸款|負債|資本|罰金|投資|年金|津貼|補助"
_GROUND = r"依據?民法第?194條之?(?:規定)?"
OTHER_MATTER = Rule(
    "another matter",
    f"{_HEAD_OF_DAMAGE}|{_TOTAL}|{_PRAYER}|{_PAYMENT}|{_FAULT}|{_MEANS}",
    ["醫療費用", "以上合計", "扣除強制險", "每月收入"],
    ["原告所得請求"],
)
OTHER_HEAD = Rule(
    "another head of damage",
    r"(?:費用?|損失|減損|車損)(?:部分|：|[\d,萬]{3,12}元(?:部分|：))|與有過失|過失相抵",
    ["看護費用部分："],
    opens_with="費損減車與過",
)
ANGUISH = Rule(
    "anguish",
    r"精神[^，。]{0,10}(?:痛|打擊)|喪[子女父母偶夫妻親]之痛|194條|[悲哀][痛慟]|[痛頓驟]失|天人永隔",
    ["精神上受有莫大痛苦", "頓失至親"],
    opens_with="精喪1悲哀痛頓驟天",
)
CONCLUSION = Rule(
    "conclusion",
    r"(?:情狀|情形|情事|情況|等情|因素|程度)[^。]{0,40}?認|一切情[狀形況]後?，|[，）]認為?(?=被告|原告|[🄰-🅉]|應?以)|本院認"
    r"|[，爰故](?:[爰故各併自得]|為此|分別|因此)*請求",
    ["等一切情狀，認", "痛苦不堪，爰請求"],
)
PLEA = Rule(
    "plea that follows from anguish",
    rf"[，爰故](?:[爰故各併自得是應均🄰-🅉_、及]|[其伊渠]等|為此|分別|因此|原告|{_GROUND}){{0,40}}+(?:請求|以$)|，故?被告自?應",
    ["，爰依民法第194條規定各請求", "，原告🄰__請求", "，被告應各賠償"],
)
_KIN = "配偶|父母|子女|[父母]親|[長次][子女男]|其[餘他]"
BARE_CLAUSE = Rule(
    "clause of function words",
    rf"(?:[🄐-🅩_（、\d.{ITEM_SIGNS}]|[原被]告|{_KIN}|請求|主張|求償|賠償|給付|連帶|分別|依序|每[人位名]|[金數]額|[此這]部分|部分|本件|本院|"
    rf"新[臺台]幣|[核酌]?減縮?|[核酌]定|受有|損害|為此|較|變更|擴張|准許|被害人|死亡|兩造|{_GROUND}|"
    r"[由除嗣此該尚自始方當共金爰故則應予以於在為至各均皆亦得可所之的其等人向對與及和就而另又並併僅自即是二三四五六兩伊渠])*+",
    ["原告🄰__得請求被告賠償各", "應予酌減為"],
)
CARRIES_ON = Rule(
    "leads to another sum of solatium",
    rf"過高|[以減於在痛]|變更|擴張|准許|(?:各|每[人位名]為?)$|^.{{0,40}}(?:{PLAINTIFF}|{_KIN})[^，；]{{0,20}}$"
    rf"|^；(?:原告)?{PLAINTIFF}.{{0,120}}請求$",
    ["尚屬過高，應以", "、原告🄱__各", "，即每人", "；原告🄱__自幼失怙，請求"],
)
LIST_ITEM = Rule(
    "one plaintiff's item in a list",
    rf"[^一-鿿、]{{1,4}}、?(?:(?:原告)?{PLAINTIFF}(?:（[^（）]{{0,12}}）)?[、及與]?)++(?:部分)?[：各為]*(?:新[臺台]幣)?$",
    ["⑵原告🄱__（被害人之母）"],
)
STANDING = Rule("both sides' standing", r"[兩雙][造方][^。，]{0,12}?身分、?地位", ["兩造之身分、地位"])
WEIGHS_STANDING = Rule(
    "weighs the parties' circumstances",
    r"[審斟衡參綜][酌參諸][^。]{0,300}?(?:地位|痛苦|上情|一切)",
    ["本院斟酌兩造之身分、地位", "綜參上情"],
)
OTHER_HEAD_NAMED = Rule(
    "word for another head", "葬|扶養|看護|費|支出|損失", ["殯葬", "扶養", "看護", "車費", "支出", "工作損失"]
)
ON_THE_ARTICLE = Rule(
    "asked under art. 194 alone",
    r"依民法第194條_*(?:之?規定_*)?，?[各得]{1,2}請求[^，。\d]{0,8}$",
    ["依民法第194條各請求"],
)
NEXT_HOLDING = Rule(
    "holding in a sentence of its own",
    rf"(?:[^，。\d]{{0,4}}[酌核]減[為至]各?(?:每人)?|(?:原告{PLAINTIFF}(?:[、及]{PLAINTIFF})*+)[則各]{{0,2}}得請求)[\d,萬]+元[，。為]",
    ["應核減為每人60萬元，", "原告🄱__、🄲__各得請求50萬元。"],
)
SHARE_ASKED = Rule(
    "a share of the heading's sum is asked",
    rf"(?:各|每人|{PLAINTIFF})[^，。]{{0,12}}請求[^，。]{{0,8}}$",
    ["原告各請求", "每人請求被告賠償", "其中🄰__請求"],
)
NEXT_PLEA = Rule(
    "the next plaintiffs' plea",
    rf"[^一-鿿🄰-🅉]{{0,4}}(?:原告)?{PLAINTIFF}[^。\d]{{0,80}}?(?:請求|：)各?[\d,萬]+元。",
    ["原告🄱__、🄲__驟失父親，各請求200萬元。", "⑵🄱__、🄲__：各200萬元。"],
)
AS_FOLLOWS = Rule("fixed as follows", r"[酌核]定如[左下]：[^。]{0,40}$", ["爰酌定如下：⑴原告🄰__："])
LISTED_LAST = Rule(
    "last of several heads that have no sums",
    r"(?:費用?|損失|支出|能力|需要)(?:[、及與暨]|以及)(?:精神上?之?)?$",
    ["醫藥費支出、", "工作損失以及精神", "看護費用及"],
)
_NEXT_PLAINTIFF = re.compile(
    rf"[^。；]{{0,24}}[，、；及](?:[^，。；]{{0,6}}(?:{PLAINTIFF}|其[餘他]原告))[^，。；]{{0,60}}$"
)
_SUFFERING = re.compile("[痛慟]|地位|上情|至親|永隔|194條|一切情|精神|創傷|[審斟衡]酌|資力|經濟|財產所得")
_WEIGHS = re.compile("[審斟衡]酌|扣除")
_TOGETHER = ("合計", "共計", "總計")
_ASKS = re.compile("(?:請求|以|減[為至]|被告應(?:連帶)?賠償)[^，；]{0,20}$|_：各$")
_SUMS_UP = re.compile(f"{_TOTAL}|{_PRAYER}|扣除|綜上|從而|依(?!據?民法第?194條之?規定)[^，]{{0,30}}(?:規定|關係)")
_OTHER_SUM = re.compile(f"(?:{_HEAD_OF_DAMAGE}|{_TOTAL})[^，。]{{0,12}}元")
_GOES_ON_HOLDING = re.compile(r"[^，。\d]{0,40}以[\d,萬]{2,12}元[^，。]{0,2}(?:為[適相允妥]?當)")
_A_THING = re.compile("[車帽物價日月衣機鏡]|計算")
HEADS_BEFORE = Rule(
    "other heads in one list with the solatium",
    r"(?:[^，。；：、及與和\d]{1,8}(?:費用?|損失|減損)(?:[、及與和]|以及)){1,9}(?:精神上?之?)?$",
    ["醫療費、喪葬費用及精神"],
    ["醫療費1萬元、精神"],
)
_HEAD_END = re.compile("(?:費用?|損失|減損)(?=[、及與和以])")
_IN_ALL = re.compile("[共合總]")
AMENDS = Rule("amends the claim", r"(?:改|變更|擴張|減縮)(?:[為至各]|請求|每人){1,4}$", ["嗣於辯論時改為各請求"])
_CALLED_HIGH = re.compile(r"，?[^，。；\d]{0,4}過高")
_BREAKDOWN = re.compile("（(?:即|原告)?(?:各|每人|一人)各?")
_TIMES_PEOPLE = re.compile(r"[×xX*＊]\d{1,2}[人名位）]")
_BEARS_INTEREST = re.compile("元整?，?[及暨]均?自")
_MOVES_ON = re.compile("^[）】]|逾|從而|綜上")
_VERDICT = re.compile("[^。；\\d]{0,8}?(?:為適當|為相當|為當|過高|範圍內|[屬稱](?:[適相允]當|公允))")
_VERDICT_AHEAD = re.compile("[^。]{0,120}?[為屬稱](?:[適相允]當|公允)")
_CLAUSE_START = re.compile("[，；：]|認為?|即(?=原告)")
_ASIDE = re.compile(r"（[^（）]{0,120}）")
_REACH = 1500


def find_figures(judgment: Judgment) -> list[Figure]:
    """The sums of solatium, in order."""
    named = list(_named_figures(judgment))
    sentences = {figure.sentence for figure in named}
    unnamed = (*_implied_figures(judgment), *_weighed_figures(judgment))
    implied = [figure for figure in unnamed if figure.sentence not in sentences]
    return sorted([*named, *implied], key=lambda figure: figure.start)


def _implied_figures(judgment: Judgment) -> Iterator[Figure]:
    """`精神上受有痛苦，爰請求被告賠償40萬元`, in a sentence of the pleading that names no other matter."""
    text = judgment.modern
    position = 0
    for span in judgment.section_spans("plaintiff"):
        for match in ANGUISH.finditer(text, *span):
            if match.start() >= position:
                start, position = judgment.sentence_at(match.start())
                start = max(start, text.rfind("元", start, match.start()) + 1)
                first_sum = text.find("元", match.end(), position)
                if first_sum > 0 and _is_on_topic(text[start:first_sum]) and not _BEARS_INTEREST.match(text, first_sum):
                    found = _in_sentence(judgment, (start, position), on_topic=True)
                    yield from (replace(figure, is_implied=True) for figure in found)


def _weighed_figures(judgment: Judgment) -> Iterator[Figure]:
    """Only for a solatium does a court weigh both sides' standing, so such a sentence needs no word for it."""
    position = 0
    for span in judgment.section_spans("court"):
        for match in STANDING.finditer(judgment.modern, *span):
            if match.start() >= position:
                start, position = judgment.sentence_at(match.start())
                holding = max(match.end(), judgment.modern.rfind("，認", start, position))
                if not OTHER_HEAD_NAMED.search(judgment.modern, holding, position):
                    yield from _in_sentence(judgment, (start, position), on_topic=True)


def _named_figures(judgment: Judgment) -> Iterator[Figure]:
    """Only sentences at or shortly after a word for the solatium are read."""
    text = judgment.modern
    words = [match.span() for match in SOLATIUM.finditer(text)]
    position = 0
    found: list[Figure] = []
    for (start, end), following in zip(words, [*words[1:], (len(text), 0)], strict=False):
        section = judgment.section_at(start)
        if section.voice in ("caption", "ruling"):
            continue
        if start >= position:
            sentence = judgment.sentence_at(start)
            yield from (found := _in_sentence(judgment, (max(sentence[0], position), sentence[1]), on_topic=False))
            position = sentence[1]
        limit = min(following[0], end + _REACH, section.end)
        if change := OTHER_HEAD.search(text, position, limit):
            limit = change.start()
        is_heading = section.voice == "plaintiff" and text.startswith(("：", "部分"), end)
        while position < limit and (sentence_end := judgment.sentence_at(position)[1]) <= limit:
            is_pleaded = is_heading and not _OTHER_SUM.search(text, end, position)
            is_pleaded = is_pleaded or (section.voice == "plaintiff" and bool(found) and _is_next_plea(text, position))
            is_held = bool(found) and _GOES_ON_HOLDING.match(text, position, sentence_end) is not None
            is_held = is_held or (section.voice == "court" and _follows_weighing(judgment, position, found))
            found = _in_sentence(judgment, (position, sentence_end), on_topic=True, is_due=is_pleaded or is_held)
            yield from (replace(figure, is_implied=is_pleaded) for figure in found)
            position = sentence_end


def _is_next_plea(text: str, position: int) -> bool:
    plea = NEXT_PLEA.match(text, position)
    return plea is not None and _is_on_topic(plea[0])


def _follows_weighing(judgment: Judgment, position: int, found: list[Figure]) -> bool:
    """The court may end the sentence that weighs, or that gives one plaintiff's sum, and go on in the next."""
    before = judgment.modern[judgment.sentence_at(position - 1)[0] : position]
    is_open = before.endswith("過高。") or (bool(found) and "逾" not in before)
    return is_open and NEXT_HOLDING.match(judgment.modern, position) is not None


def _in_sentence(
    judgment: Judgment, sentence: tuple[int, int], *, on_topic: bool, is_due: bool = False
) -> list[Figure]:
    """`on_topic`: the last head of damage named before this sentence is the solatium.

    `is_due`: it stands under a pleading's heading for the solatium, or goes on from the sentence that gave one.
    """
    text = judgment.modern
    if "元" not in (words := text[sentence[0] : sentence[1]]) and "萬" not in words and "000" not in words:
        return []
    chosen: list[Figure] = []
    awaiting_label: list[Figure] = []
    was_chosen = False
    for figure in lists_of_sums(judgment.tagged, sentence):
        label = NAMED_AFTER.match(text, figure.lead_start) if was_chosen else None
        lead = text[label.end() if label else figure.lead_start : figure.start]
        *earlier, since_word = SOLATIUM.pattern.split(lead)
        on_topic = on_topic or bool(earlier)
        if NAMED_AFTER.match(text, figure.end):
            if awaiting_label and not earlier and _is_on_topic(lead):
                chosen += awaiting_label
            if not earlier and not _is_on_topic(re.split("[，、；及]", lead)[-1]):  # 醫療費1萬元及8萬元之慰撫金
                figure = replace(figure, values=figure.values[-1:])
            was_chosen = True
        elif earlier and _is_for_all_heads(figure, since_word) and (heads := HEADS_BEFORE.search(earlier[-1][-90:])):
            # 喪葬費及慰撫金各30萬元、200萬元 holds one sum of solatium, and 喪葬費及慰撫金共230萬元 none.
            was_chosen = len(figure.values) == len(_HEAD_END.findall(heads[0])) + 1
            figure = replace(figure, values=figure.values[-1:])
        elif earlier and LISTED_LAST.search(earlier[-1][-12:]) and _is_a_total(figure, since_word):
            was_chosen = False
        elif earlier and not since_word and text.startswith("（", figure.end):
            was_chosen = True
        elif (earlier or was_chosen or on_topic) and not OTHER_NAMED_AFTER.match(text, figure.end):
            was_chosen = (
                (bool(earlier) and _is_labelled(text, figure, earlier[-1], since_word))
                or (was_chosen and not earlier and _carries_on(text, figure, lead))
                or (is_due and _is_asked_last(lead))
                or (on_topic and _needs_no_label(text, figure, lead))
            )
        else:
            was_chosen = False
        is_due = is_due and was_chosen
        if was_chosen:
            chosen.append(figure)
            awaiting_label = []
        elif _is_bare(lead) and (awaiting_label or "請求" in lead[-30:] or "應賠償" in lead[-30:]):
            awaiting_label.append(figure)
        else:
            awaiting_label = []
    return chosen


def _is_for_all_heads(figure: Figure, since_word: str) -> bool:
    return len(since_word) < 8 and (len(figure.values) > 1 or _IN_ALL.search(since_word) is not None)


def _is_a_total(figure: Figure, since_word: str) -> bool:
    """Of the heads just listed: `看護費及慰撫金357,536元`."""
    is_odd = any(value and value % ROUND_TWD for value in figure.values) and figure.lead_start == figure.sentence[0]
    return len(since_word) < 12 and (is_odd or _IN_ALL.search(since_word) is not None)


def _is_on_topic(words: str) -> bool:
    """Whether the words name no other head of damage, total, payment or income."""
    return not OTHER_MATTER.search(_ASIDE.sub("", words))


def _is_bare(lead: str) -> bool:
    """Whether the sum's own clause says who claims or gets it, and nothing of what it is for."""
    clause = _CLAUSE_START.split(_ASIDE.sub("", lead[-120:]))[-1]
    return BARE_CLAUSE.pattern.fullmatch(clause.removeprefix("其中")) is not None


def _is_labelled(text: str, figure: Figure, before_word: str, since_word: str) -> bool:
    """Whether the word for the solatium still governs a sum that comes `since_word` later."""
    if since_word in _TOGETHER:  # of several plaintiffs, unless other heads come before
        return figure.lead_start == figure.sentence[0] and _is_on_topic(before_word)
    is_near = len(_ASIDE.sub("", since_word)) < 24 or _is_bare(since_word) or _VERDICT.match(text, figure.end)
    if since_word.startswith(("：", "部分")) and _is_asked_last(since_word):
        return True
    return bool(is_near) and _is_on_topic(since_word)


def _is_asked_last(words: str) -> bool:
    """Under the heading, the plea may speak of a failed settlement or lost support before it asks for its sum."""
    return _ASKS.search(words) is not None and _is_bare(words) and not _SUMS_UP.search(words)


def _carries_on(text: str, figure: Figure, lead: str) -> bool:
    """Whether the words after one sum of solatium lead to another: the court's in its place, or the next person's."""
    if _BREAKDOWN.fullmatch(lead) or _TIMES_PEOPLE.match(text, figure.end):
        return True
    if AMENDS.search(lead) and len(lead) < 40:
        return _is_on_topic(lead)
    if not _is_on_topic(lead) or _MOVES_ON.search(lead):
        return False
    if _NEXT_PLAINTIFF.match(lead) and _VERDICT.match(text, figure.end) and not _A_THING.search(lead):
        return True
    return _is_bare(lead) and bool(CARRIES_ON.search(lead) or (lead.startswith("：") and SHARE_ASKED.search(lead)))


def _is_weighed_and_fixed(text: str, figure: Figure) -> bool:
    """`審酌兩造之地位、收入（…3萬元）各節，認應以30萬元為適當`: other sums may precede the result."""
    start, end = figure.sentence
    weighing = text.rfind("地位", start, figure.start)
    if weighing < 0 or ("葬" in text[start:end] and "痛苦" not in text[start:end]):
        return False
    holding = max(weighing, text.rfind("認", weighing, figure.start))
    clause = _CLAUSE_START.split(text[max(figure.lead_start, figure.start - 60) : figure.start])[-1]
    is_fixed = _VERDICT.match(text, figure.end) or AS_FOLLOWS.search(text, figure.lead_start, figure.start)
    if OTHER_HEAD_NAMED.search(text, holding, figure.start) or OTHER_NAMED_AFTER.match(text, figure.end):
        return False
    if is_fixed and _is_bare(clause):
        return True
    is_held = holding > weighing and figure.lead_start <= holding and _VERDICT_AHEAD.match(text, figure.end, end)
    return bool(is_held) and _is_on_topic(clause) and not _A_THING.search(clause)


def _needs_no_label(text: str, figure: Figure, lead: str) -> bool:
    """A plaintiff's item in a list under the word, a claim held too high, or the close of an account of suffering."""
    if figure.lead_start == figure.sentence[0] and LIST_ITEM.match(lead):
        return text[figure.end : figure.end + 1] in "。；，"
    is_too_high = _CALLED_HIGH.match(text, figure.end) and "請求" in lead[-12:]
    if (
        is_too_high
        and _is_bare(lead)
        and (_is_on_topic(lead) or not OTHER_HEAD_NAMED.search(text, figure.sentence[0], figure.start))
    ):
        return True
    if _is_weighed_and_fixed(text, figure):
        return True
    *account, conclusion = CONCLUSION.pattern.split(lead)
    if ON_THE_ARTICLE.search(lead):
        return True
    if not account and ANGUISH.search(lead) and not _WEIGHS.search(lead) and "從而" not in lead:
        *account, conclusion = PLEA.pattern.split(lead)
    if not account and WEIGHS_STANDING.search(lead) and _VERDICT.match(text, figure.end):
        *account, conclusion = _CLAUSE_START.split(lead)
    if not (account and _SUFFERING.search(lead) and _is_on_topic(conclusion)) or "支出" in conclusion:
        return False
    return _is_bare(conclusion) or (bool(_VERDICT.match(text, figure.end)) and not _A_THING.search(conclusion))
