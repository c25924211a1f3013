"""Personal names that no party block lists, found from a surname and the words around it."""

import re
from collections.abc import Container, Iterator

from extractors.text.rules import Rule

_PLAIN_SURNAMES = (
    "王李张刘陈杨黄赵吴徐孙胡朱郭林罗郑梁谢宋唐韩冯邓曹彭肖萧董袁潘蒋蔡杜叶苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱"
    "尹薛闫阎雷侯龙史陶黎贺顾毛郝龚邵覃武戴莫孔汤温康施牛樊葛邢齐乔伍庞颜倪庄聂鲁岳翟殷詹耿兰焦俞柳舒阮柯纪梅凌毕裴霍涂苗"
    "翁冉骆蓝尤辛靳柴鲍喻祁蒲滕屈饶牟艾穆卓缪褚娄窦戚岑晏瞿佟臧闵邬卞姬仇栾隋刁巫寇桑郎甄虞敖巩佘邝匡鞠荆冀胥鄢谌奚粟冼"
    "蔺仝郜阚屠邰郗宓逯禹蒯茅芮阙逄亓殳郦裘钮嵇祝傅赖洪马田石江甘童贝鲁窦岳倪尧俸濮戈翦廉雍昝湛彪缑嵺褚詹卜狄沙宫迟柏"
)
_WORDLIKE_SURNAMES = "周何高曾于余程任金付方白段钱万严向常文安易章申关左包尚符单季成盛谷曲游路管蒙华解房农古吉简车项连麦景党费卫席米宗桂全应苟边师丛池官查楼南栗来时宁乐权计原利花平明"
"""Surnames that are also everyday words, and so need a cue on both sides or a role before them."""
_COMPOUND = "欧阳|司马|上官|诸葛|司徒|皇甫|夏侯|东方|慕容|令狐|尉迟|公孙|端木|南宫"
_GIVEN = (
    "(?![0-9A-Za-z_])[^\\W的了在是与及或向从由把被将给对于为以因但并且而也都就未不没已系等称说借还欠款账帐处名签出提支付转汇收"
    "到取应要请证担作所其该此这那个们我你他她它原告诉讼辩陈述某人元年月日号份张条据银行费息期间约定认否无有均共同即又再后前"
    "之中内下上时按自至经通过表示办交打买卖用拿找让叫去来代替归偿承负属本案市县区镇村路街省厂店司院总律师]"
)
_LATER_GIVEN = rf"(?:{_GIVEN}|[中元月来定银承行经同年有](?=[，。、；：）”]|的|[向与借在处系于]))"
_AFTER = (
    r"(?=[\W\dA-Za-z]|$|的|[向与和及于在系为是以将把从对已未也均等处称说借还欠签出提支付转汇收到作担名之所应共代因又自就给要同曾不一二两夫本个]"
    r"|[账帐][户号]|银行|[农工建]行|通过|介绍|陈述|证[言明实]|表示|认[识为可]|归还|偿还|承[担诺]|进行|交[付给]|经[手办营]|律师|先生|女士|当庭"
    r"|尾号|微信|主张|确认|结婚|离婚|登记|办理|担任|独任|打[款的了]|拿|找|帮|那|家|手[中里上]|现金|人民币)"
)
_ANY_SURNAME = rf"(?:{_COMPOUND}|[{_PLAIN_SURNAMES}{_WORDLIKE_SURNAMES}])"
_HIDDEN = r"(?:某{1,2}[甲乙丙丁]?|[×X*]{1,2}[一-鿿]??)"
_NAME = (
    rf"{_ANY_SURNAME}(?:{_HIDDEN}|{_GIVEN}(?:{_LATER_GIVEN})?{_AFTER}|[中元月来定银承行经同年有向自]{_GIVEN}{_AFTER})"
    r"|[一-鿿]{2,5}·[一-鿿]{2,5}?" + _AFTER
)
_LABELS = {"担保人": "担保人", "保证人": "担保人", "证人": "证人", "代理人": "代理人", "律师": "代理人"}
_ROLE = (
    "担保人|保证人|见证人|证人|代理人|律师|案外人|第三人|[原被]告人?|借款人|出借人|[收还欠付]款人|债[权务]人|介绍人|经[手办]人|中间人|立据人"
    "|代表人|负责人|继承人|具状人|起诉人|审判[长员]|陪审员|书记员|法官|妻子?|丈夫|前夫|之[夫子女父母]|配偶|爱人|老[婆公]|[父母]亲|儿[子媳]|女[儿婿]"
    "|[哥姐弟妹]{2}|[表堂胞][哥姐弟妹兄]|姐夫|妹夫|岳[父母]|[朋男女战]友|同[事学]|亲戚|会计|出纳|员工|股东|经理|老板|户名|[甲乙丙]方|[又别]名|曾用名|名叫|我叫|姓名|本人"
)
AFTER_ROLE = Rule(
    "name_after_role",
    rf"(?P<role>{_ROLE})(?:[：（]|[为是系叫]：?)?(?P<name>{_NAME})",
    ["案外人尤思远的账户", "担保人：高小禾。", "其妻欧阳小禾于", "证人尤某某"],
    ["被告应当归还", "原告方提供", "被告于2015年"],
)
IN_SENTENCE = Rule(
    "name_in_sentence",
    rf"(?<![^\W\d向与和及给由从经同对跟找让叫是系为将到过欠借日后括即在用据称示付还因但故])"
    rf"(?P<name>(?:{_COMPOUND}|[{_PLAIN_SURNAMES}]){_GIVEN}(?:{_LATER_GIVEN})?{_AFTER}"
    rf"|[{_WORDLIKE_SURNAMES}]{_GIVEN}{{2}}(?=的?(?:银行)?[账帐]户|名下|介绍|出具|处借|借款\d|转[账帐]\d|[向系]))",
    ["通过尤思远转账", "，罗禾称", "经高小禾介绍"],
    ["，方式为", "向银行借款"],
)
HALF_HIDDEN = Rule(
    "half_hidden_name", rf"(?P<name>{_ANY_SURNAME}某{{1,2}}[甲乙丙丁]?)(?![市区县路镇村公])", ["向尤某某借款"]
)
_NEXT_IN_LIST = re.compile(rf"[、和与及](?P<name>{_NAME})")
_WORDS = re.compile(
    "周[转期岁末]|方[式面法便可才能]|金[额钱融]|利[率润益滚随]|成[立本为]|全[部额体权]|连[带续]|关[系联]|管[理辖]|房[屋产子地租贷]|车[辆子牌贷]|计[算划收]|权[利益限]"
    "|应[当予诉]|常[理住]|安[排置徽装]|申[请报]|解[除释决]|查[明询封看]|符合|任[何意职]|程[序度]|高[额利达出]|严[重格]|简[易称单]|单[位独方笔]|尚[需余存]|余[额下]"
    "|明[确细显知白]|平[时台均安]|文[书件化字]|农[业村历商民]|项目|何[时种况]|曾[多经]|万[一]|花[费销]|盛|官司|季度|包[括含]|来[往源]|时[效候]|付[清款]|向[法贵]"
    "|马上|施[工行]|罗列|毕[竟业]|纪[律录]|顾[客问及]|江[苏西南]|温州|苏州|郑州|黄[金山]|林[业地]|石[油材]|陆续|童装|祝|迟[延迟]|沙[发场]|田地|陈[述列旧]|牛[肉]|龙[卡]|齐全"
    "|武汉|兰州|柳州|徐州|谢谢|赖[账帐着]|汤|董事|涂[改抹]|焦点|雷同|杜绝|庄园|凌晨|卓越|辛苦|蓝色|毛[利坯]|夏[天季]|叶子|甘[肃愿]|段[时]|宁[波可愿]|南[京方]|华[夏东]|钱[是就没]"
)


def find_names(text: str, known: Container[str]) -> Iterator[tuple[str, str]]:
    """Each name in cleaned text with its role: 担保人, 证人, 代理人, or 某人 for anyone else."""
    for rule in (AFTER_ROLE, HALF_HIDDEN, IN_SENTENCE):
        for first in rule.finditer(text):
            role = _LABELS.get(first["role"], "某人") if rule is AFTER_ROLE else "某人"
            match: re.Match[str] | None = first
            while match and not _WORDS.match(match["name"]):
                start = match.start("name")
                if not any(text[start : start + length] in known for length in (2, 3, 4)):
                    yield match["name"], role
                match = _NEXT_IN_LIST.match(text, match.end()) if rule is AFTER_ROLE else None
