"""Personal names that no party block lists, found from a surname and the words around it."""

import re
from collections.abc import Container, Iterator

from extractors.text.rules import Rule

# Surnames, by how surely the character opens a name and not a word. The less sure, the more context is needed.
_SURE = (
    "王李刘陈杨赵吴徐孙朱郭郑梁宋韩冯邓曹彭肖萧袁潘蒋蔡魏吕沈姚卢姜崔谭汪廖贾韦邹孟熊秦邱尹薛闫阎侯郝龚邵覃邢聂翟詹耿俞"
    "阮柯裴霍冉骆靳鲍喻祁滕缪褚娄窦岑晏瞿佟臧闵邬卞姬栾隋甄虞敖佘邝胥鄢谌奚冼蔺仝郜阚邰郗宓逯蒯芮逄亓郦裘嵇濮昝倪庞蒲晁骈邸芦郇缑闾"
)
_LIKELY = (
    "张黄胡林罗谢唐董杜叶苏丁钟陆范夏雷龙史陶黎贺顾毛武戴莫孔汤温康施牛樊葛齐乔伍颜庄鲁岳殷兰焦柳舒纪梅凌毕涂苗翁蓝尤"
    "辛柴屈饶牟艾穆卓戚仇刁巫寇桑郎巩匡鞠荆冀粟屠禹茅阙钮祝傅赖洪马田石江甘童贝尧戈廉雍湛卜狄沙宫迟柏许郁冷寿练谈皮鹿"
)
_DOUBTFUL = (
    "周何高余程任金白段钱严文安易章申左包符季盛谷曲游路蒙华农古吉麦景党卫席米宗桂苟丛"
    "池官楼南栗宁乐平欧束宿商闻盖荣封满阳敬井辜薄"
)
_UNLIKELY = "曾于付方万向常关尚单成管解房简车项连费全应边师查来时权计原利花明"
_COMPOUND = "欧阳|司马|上官|诸葛|司徒|皇甫|夏侯|东方|慕容|令狐|尉迟|公孙|端木|南宫"
_SURNAMES = _SURE + _LIKELY + _DOUBTFUL + _UNLIKELY

_GIVEN = (
    r"[^\W0-9A-Za-z_的了在是与及或向从由把被将给对于为以因但并且而也都就未不没已系等称说借还欠款账帐处名签出提支付转汇收"
    "到取应要请证担作所其该此这那个们我你他她它原告诉讼辩陈述某人元年月日号份张条据银行费息期间约定认否无有均共同即又再后前"
    "之中内下上时按自至经通过表示办交打买卖用拿找让叫去来代替归偿承负属本案市县区镇村路街省厂店司院总律师各每多委第返拒仟佰拾适公做参]"
)
_ALSO_GRAMMAR = "[中元月来定银承行经同年有向自为在]"
_NAME_ENDS = (
    r"(?=[\W\dA-Za-z]|$|[的向与和及于在系为是以将把从对已未也均等处称说借还欠签出提支付转汇收到作担名之所应共代因又自就给要同曾不"
    r"一二两夫本个各替拿找帮那家]|[账帐][户号]|银行|[农工建]行|通过|介绍|陈述|证[言明实]|表示|认[识为可]|归还|偿还|承[担诺]|进行"
    r"|交[付给]|经[手办营]|律师|先生|女士|当庭|分别|尾号|微信|主张|确认|结婚|离婚|登记|办理|独任|打[款的了]|手[中里上]|现金|人民币)"
)
_GIVEN_NAME = (
    rf"(?:(?:{_GIVEN}(?:{_GIVEN}|{_ALSO_GRAMMAR}(?=[，。、；：）”的向与借在处系于]))?|[中元银]{_GIVEN}?){_NAME_ENDS})"
)
_REDACTED = r"(?:某{1,2}[甲乙丙丁]?|[×X*]{1,2})"
_NOT_A_PLACE = "(?![市区县镇村路街省])"
_FOREIGN = rf"[一-鿿]{{2,5}}·{_GIVEN}[一-鿿]{{1,3}}?{_NAME_ENDS}"
_NAME = (
    rf"(?:{_COMPOUND}|[{_SURE}{_LIKELY}{_DOUBTFUL}])"
    rf"(?:{_REDACTED}|{_GIVEN_NAME}|{_ALSO_GRAMMAR}{_GIVEN}{_NAME_ENDS}|{_GIVEN}{{2}}{_NOT_A_PLACE})|{_FOREIGN}"
)
_RARER_NAME = (
    rf"{_NAME}|[{_UNLIKELY}](?:{_REDACTED}|{_GIVEN}{{2}}{_NAME_ENDS}|{_GIVEN}(?=[，。、；）”的以账帐]|$))"
    rf"|[曾方]{_GIVEN_NAME}"
)

_LABELS = {role: role for role in ("原告", "被告", "担保人", "证人", "代理人")} | {"保证人": "担保人", "律师": "代理人"}
# Plain words only: a pattern whose every branch begins with a letter is searched for three times as fast.
_INTRODUCES = (
    "见证人|证人(?<!保证人)|代理人|案外人|介绍人|经手人|经办人|中间人|代表人|负责人|经营者|继承人|审判长|审判员|陪审员"
    "|书记员|妻子?|丈夫|前夫|之[夫子女父母兄弟姐妹]|其[夫子女父母兄弟姐妹]|配偶|爱人|老[婆公板]|父亲|母亲|儿[子媳]"
    "|女[儿婿友]|哥哥|姐[姐夫]|弟弟|妹[妹夫]|表[哥姐弟妹兄]|堂[哥姐弟妹兄]|岳[父母]|朋友|男友|战友|室友|同[事学]"
    "|亲戚|会计|出纳|员工|股东|经理|户名|又名|别名|姓名|曾用名|名叫|我叫"
)
_PARTY = (
    "担保人|保证人|第三人|原告|被告人?|借款人|出借人|收款人|还款人|欠款人|付款人|债[权务]人|立据人|具状人|起诉人"
    "|甲方|乙方|丙方|本人|律师|法官|借到"
)
_PARTY_AND_COLON = _PARTY.replace("|", "(?=：)|") + "(?=：)"

INTRODUCED = Rule(
    "name_introduced",
    rf"(?P<role>{_INTRODUCES}|{_PARTY_AND_COLON})(?:[：（]|[为是系叫]：?)?(?P<name>{_RARER_NAME})",
    ["案外人尤思远的账户", "担保人：方小禾。", "其妻欧阳小禾于", "证人尤某某"],
    ["证人应当出庭"],
)
AFTER_PARTY = Rule(
    "name_after_party",
    rf"(?P<role>{_PARTY})[（为是系]?(?P<name>{_NAME})",
    ["担保人高小禾签名", "被告尤思远于"],
    ["被告应当归还", "原告方委托代理人", "被告于2015年"],
)
HALF_HIDDEN = Rule(
    "half_hidden_name",
    rf"(?P<name>[{_SURNAMES.replace('向', '').replace('于', '')}]某{{1,2}}+[甲乙丙丁]?)(?![市区县路镇村公律银人])",
    ["向尤某某借款"],
    ["浙江某某律师事务所"],
)
IN_SENTENCE = Rule(
    "name_in_sentence",
    rf"(?=[{_SURNAMES}司上诸皇东慕令尉公端])(?P<name>(?:{_COMPOUND}|[{_SURE}])(?:{_GIVEN_NAME}|{_GIVEN}{{2}}{_NOT_A_PLACE})"
    rf"|[{_LIKELY}](?<![^\W\d向与和及给由从经同对跟找让叫是系为将到过欠借日后括即在用据称示付还因但故的有了把请问方明定令求].){_GIVEN_NAME}"
    rf"|[{_DOUBTFUL}{_UNLIKELY}](?<![^\W向与和及给由从经过的有入].){_GIVEN}{{1,2}}"
    r"(?=的?(?:银行)?[账帐]户|名下|介绍|出具|处借|借款\d|转[账帐]\d|汇款\d|系|的?签[名字订]|先生|女士|收到|作为))",
    ["通过尤思远转账", "，罗禾称", "判令罗小禾归还", "经高小禾介绍", "借条下方有赵小禾签名"],
    ["，方式为", "向银行借款", "主张利息"],
    opens_with=f"{_SURNAMES}司上诸皇东慕令尉公端",
)
IN_TAG = Rule(
    "name_in_speaker_tag",
    rf"（(?<=[审原被告代人员长官a-z\d]（)(?!原[告审代]|[全连计单万])(?P<name>(?:{_COMPOUND}|[{_SURNAMES}])[一-鿿]{{1,2}})）：",
    ["被1（文小禾）："],
    ["被告（缺席）：", "被告（原告）：", "被告（全体）："],
)
BEFORE_ROLE = Rule(
    "name_before_role",
    rf"\n(?P<name>(?:{_COMPOUND}|(?!原[告代])[{_SURNAMES}])[一-鿿]{{1,2}})（(?:[原被审]|证人|第三人)[^（）\n]{{0,8}}）：",
    ["\n文小禾（被告）：", "\n文小禾（证人）："],
    ["\n原告（被告之妻）："],
)
_NEXT_IN_LIST = re.compile(rf"[、和与及](?P<name>{_NAME})")
_ORDINARY_WORD = re.compile(
    "周[转期岁末]|方[式面法便]|金[额钱融]|利[率润益滚随]|成[立本]|全[部额体权]|连[带续]|关[系联]|管[理辖]|房[屋产子地租贷]"
    "|车[辆子牌贷]|计[算划]|权[利益限]|应[当予诉]|安[排置徽装]|申[请报]|解[除释决]|查[明询封看]|符合|任[何意职]|程[序度]"
    "|高[额利达]|严[重格]|简[易称单]|单[位独方笔身]|余[额下]|明[确细显知白]|平[时台均安]|文[书件化字]|农[业村历商民]|项目"
    "|何[时种况]|花[费销]|季度|包[括含]|来[往源]|马上|施[工行]|毕[竟业]|纪[律录]|顾[客问及]|江[苏西南]|.[州京海]$(?<=[温苏郑兰柳徐南].)"
    "|黄金|石[油材]|陆[续万仟千佰]|伍[万仟千佰]|迟[延迟]|陈[述列旧]|齐全|武汉|谢谢|赖[账帐着]|董事|涂[改抹]|焦点|凌晨|辛苦"
    "|夏[天季]|甘[肃愿]|宁[波可愿]|华[夏东]|范[围畴]|孙[子女]|原[则件]|[丁南]方|沈阳|许[可诺久]|商[量议定业品铺事]|时[候效]|闵字|荣[誉]|满[足意]|封[存闭]|盖章|宿舍|谈[话判恋]|练习|原[先来因]|全[家款]|余款|金额|利害|陆陆|罗列|邢台|骆驼|[向于]..$(?<=[州海京行方天])"
)


def find_names(text: str, known: Container[str]) -> Iterator[tuple[str, str]]:
    """Each new name in cleaned text with its role: 原告, 被告, 担保人, 证人, 代理人, or 某人 for anyone else."""
    for rule in (INTRODUCED, AFTER_PARTY, HALF_HIDDEN, IN_TAG, BEFORE_ROLE, IN_SENTENCE):
        has_role = "role" in rule.pattern.groupindex
        for first in rule.finditer(text):
            role = _LABELS.get(first["role"], "某人") if has_role else "某人"
            match: re.Match[str] | None = first
            while match:
                start, end = match.span("name")
                # A known name that overlaps this one shows where the name really begins and ends.
                overlaps = (text[at : at + size] for at in (start, start - 1, start + 1) for size in (3, 2, 4))
                if not any(name in known for name in overlaps):
                    if _ORDINARY_WORD.match(match["name"]):
                        break
                    yield match["name"], role
                match = _NEXT_IN_LIST.match(text, end) if has_role else None
