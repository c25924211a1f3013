"""Whether words in Latin letters perhaps name a person."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_SURNAMES = _words(
    "wang li zhang liu chen yang huang zhao wu zhou xu zhu hu guo gao lin luo zheng liang xie tang han feng deng cao "
    "peng zeng xiao tian dong yuan yu jiang cai du ye cheng su wei lu lv ding ren shen yao cui zhong tan fang jin shi "
    "liao jia xia fu bai zou meng xiong qin qiu yin xue yan duan lei hou tao gu mao hao gong shao wan qian dai mo kong "
    "chang chao chou hsu hsieh kuo tsai tseng chiu chiang lai yeh hsiao chung chuang chien chan kao teng tsao hsueh "
    "wong lee leung cheung lam lau chow ng yeung kwok tsang lim goh teo ong koh chua chu ho ko kim choi ouyang "
    "nguyen tran pham hoang huynh phan dang smith johnson williams jones miller davis wilson anderson taylor moore "
    "jackson thompson harris clark lewis robinson walker allen wright garcia martinez rodriguez lopez doe roe"
)
_SURNAMES_AND_WORDS = _words("he ma sun song long pan fan hung lung lo wen tu ku le vu")
_GIVEN = _words(
    "aaron adam alan albert alex alexander alice amanda amy andrea andrew andy angela ann anna anne anthony arthur "
    "barbara ben benjamin betty bob brenda brian bruce carl carlos carol catherine charles charlie charlotte chris "
    "christine christopher cindy claire cynthia dan daniel dave david deborah dennis diana diane donald donna dorothy "
    "douglas edward elizabeth emily emma eric ethan eva frank fred gary george grace gregory hannah harry helen henry "
    "ian irene isabella ivan jack jacob james jane janet jason jean jeff jeffrey jennifer jenny jerry jessica jim "
    "jimmy joan joe john johnny jonathan jose joseph joshua joyce juan judy julia julie justin karen kate katherine "
    "kathy keith kelly ken kenneth kevin larry laura leo lily linda lisa louis lucy luke margaret maria marie martin "
    "mary matt matthew melissa michael michelle mike mohammed muhammad nancy nathan nicholas nick nicole oliver "
    "olivia pamela patricia patrick paul peggy peter philip rachel ralph raymond rebecca richard rick robert roger "
    "ronald roy ruth ryan sally sam samuel sandra sara sarah scott sean sharon shirley simon siti sophia sophie "
    "stephanie stephen steve steven susan teresa terry thomas tim timothy tina tom tony victor victoria vincent "
    "vivian walter wayne wendy william"
)
_TITLES = _words("mr mrs ms miss dr")
_VERSUS = _words("v vs versus")
_SYLLABLE = (  # Pinyin and Wade-Giles
    "(?:[zcs]h|ts|[gkhzcs])(?:u(?:ang|an|ai|a|o|i|n|ei|ng)?|[ae]ng|ong|a[ino]?|e[in]?|ou)|(?:[zcs]h|[zcsr])ih?"
    "|(?:[jqx]|hs|ch)(?:i(?:[ao]ng|a[no]?|e[nh]?|ng?|u)?|u(?:an|eh?|n)?)"
    "|[dtnl](?:i(?:ang|a[no]|en?|ng|u)?|u(?:an|o|i|n|ng)?|[ae]ng|ong|a[ino]?|ei?|ou)|lin"
    "|[bpm](?:i(?:a[no]|ng?)?|[ae]ng|a[ino]?|e[in]|[ou])|[fw](?:[ae]ng?|a|ei|u)|r(?:[aeo]ng|an|en|u(?:an|o|i|n)?)"
    "|y(?:[aio]ng|a[no]?|e[nh]?|in?|ou|u(?:an|e|ng?)?)"
)
_ORDINARY = _words(
    "can data long bin min seen human demo naming mailing limiting ruling timing dangling linting mutating "
    "simulating citing wanting paying dating rating routing meeting gaming taking taken semi man pen pin ran hang "
    "hung linen dozen chosen women woman tuna mini menu media meta beta lang gen de en re china taiwan taipei "
    "taichung tainan kaohsiung taoyuan hsinchu changhua beijing shanghai zhejiang jiangsu guangdong shenzhen "
    "hangzhou wenshu caipan panjue minshi xingshi fayuan tingshen bilu jiedai sedan lean saying laying delaying "
    "tunneling mixing cuda tie die lie due sue"
)
"""English words, places and words of the courts that can be read as such syllables."""
_ENGLISH_ENDING = r"(?<![^uihz]e)(?<![cs]he)(?<!ize)(?<!..[dnh]ing)"


@cache
def _syllables() -> re.Pattern[str]:
    return re.compile(f"(?:{_SYLLABLE}){{1,4}}(?:an|en)?{_ENGLISH_ENDING}")


def names_someone(words: Sequence[str]) -> bool:
    """The words are in lower case, in the order written."""
    if _VERSUS.intersection(words[1:-1]) or _TITLES.intersection(words[:-1]):
        return True
    chinese = [word not in _ORDINARY and _syllables().fullmatch(word) is not None for word in words]
    joined = [is_chinese or word in _SURNAMES_AND_WORDS for word, is_chinese in zip(words, chinese, strict=True)]
    return any(first and second for first, second in pairwise(joined)) or any(
        word in _SURNAMES or word in _GIVEN or (is_chinese and len(word) > 3 and word not in _SURNAMES_AND_WORDS)
        for word, is_chinese in zip(words, chinese, strict=True)
    )
