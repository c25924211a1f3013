"""How a person's name looks in a judgment, in full or masked by the court."""

import re
from functools import lru_cache

SURNAMES = (
    "陳林黃張李王吳劉蔡楊許鄭謝郭洪曾邱廖賴周徐蘇葉莊呂江何蕭羅高潘簡朱鍾彭游詹胡施沈余盧梁趙顏柯翁魏孫戴范方宋鄧杜傅侯"
    "曹薛丁卓阮馬董温溫唐藍石蔣古紀姚連馮歐程湯黄田康姜白汪鄒尤巫鐘黎涂龔嚴韓袁金童陸夏柳凃邵錢伍倪于譚駱熊任甘秦顧毛章"
    "史官萬俞雷粘饒闕凌崔尹孔辛武辜陶段龍韋葛池孟褚殷麥賀賈莫文管關向包丘梅華利裴樊房全佘左花魯安鮑郝穆塗邢蒲成谷常閻練"
    "盛鄔耿聶符申祝繆陽解曲岳齊籃應單舒畢喬龎龐翟牛鄞留季覃卜項喻商滕焦買虞苗戚牟雲巴力艾樂臧司樓費屈宗幸衛尚靳祁諶桂"
    "沙欒宮路刁時瞿柴柏鄺談查霍隋閔髙竇松吉甯遲儲風釋仲冉鄂湛仇匡東伊昌婁蘭冷卞桑曠姬鞠茆荊朴邴巖鄢芮傳"
)
PLAIN_SURNAMES = (
    "陳林黃張李王吳劉蔡楊鄭謝郭洪邱廖賴徐蘇葉呂蕭羅潘朱鍾彭游詹胡沈盧趙柯翁魏宋鄧杜傅侯曹薛阮董唐蔣姚馮鄒巫涂龔韓袁凃邵"
    "倪譚范秦"
)
"""Those that open few ordinary words."""
STEMS = "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥"
MASK = (
    rf"(?:[{STEMS}天地宇宙玄黃A-Z]○{{2,5}}|[{STEMS[:10]}]○"
    r"|[A-Z]\d\d(?![\d,]{2}|[元萬])|[A-Z甲乙丙丁戊][男女童母父])"
)
"""What courts put in a name's place: 甲○○, A02, B女."""
LETTER = "[\u3400-\u9fff\uf900-\ufaff\ue000-\uf8ff\U00020000-\U0002ffff○O]"
_NEVER_IN_A_NAME = (
    "之於為因與及等係即所則的在亦已並就受騎駕死部間對前後均各無未且而或被該請支負應醫傷車稱將遭向至自到從係人送當沿"
)
GIVEN = f"(?![{_NEVER_IN_A_NAME}]){LETTER}"
NAME = rf"(?:{MASK}|[{SURNAMES}]{LETTER}{{1,3}})"
"""A fragment, without groups, for a name and perhaps the letter or two after it; `leading_name` finds its true end."""

_SURNAMES = frozenset(SURNAMES)
ONE_MASK = re.compile(MASK)
_GIVEN = re.compile(GIVEN)
_ORGANISATION = re.compile(
    r"公司|法人|基金|政府|合作社|企業|工程|醫院|學校|大學|公所|協會|[中小]學$|中心$|[貨客]運$|.{3}[行社局處署部隊廠店會場所]$"
)
_ORDINARY_WORD = re.compile(
    "[應車全單左常時關管向利費路查尚童幸解房留力官伊東傳練花買古武祝莫]|高[中職工商級齡額達度雄血]|曾[任經於在因向為至以就分追]"
    "|方[面式向能得可為屬]|連[帶續同]|簡[易稱字上附]|何[以時人處種況關者不]|施[以行打工用作]|任[職何意一]|金[額錢融]"
    "|成[年立為]|程[度序]|文[件書]|申[請報]|陳[述明稱報]|安[全養]|石[膏頭]|康復|嚴重|黃[燈線]|包[括含]|符合|游泳|許[可多]"
    "|紀錄|司[機法]|田賦|白[天髮內]|雷射"
)


def may_open_a_name(words: str) -> bool:
    return words[:1] in _SURNAMES and not _ORDINARY_WORD.match(words)


def is_mask(name: str) -> bool:
    return ONE_MASK.fullmatch(name) is not None


@lru_cache(maxsize=256)  # asked of a party again and again
def is_organisation(name: str) -> bool:
    return _ORGANISATION.search(name) is not None


def leading_name(candidate: str, text: str) -> str | None:
    """The name with which `candidate` starts, if any: a name recurs in `text` whole, while what follows it varies."""
    if is_mask(candidate):
        return candidate
    if len(candidate) < 2 or not _GIVEN.match(candidate, 1):
        return None
    two, three, four = candidate[:2], candidate[:3], candidate[:4]
    if not _GIVEN.match(candidate, 2):
        return two
    recurrences = text.count(three)
    if two[1] not in "○O" and text.count(two) > 2 * recurrences:
        return two
    may_be_longer = candidate[1] in SURNAMES + "○" and _GIVEN.match(candidate, 3)
    return four if may_be_longer and text.count(four) >= max(2, 0.8 * recurrences) else three
