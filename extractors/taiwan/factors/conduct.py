"""Drunk driving and hit and run by the defendant, as the plaintiff, the agreed facts or the criminal case tell them."""

from extractors.taiwan.factors.statements import Statements, stated
from extractors.taiwan.factors.subjects import Subjects
from extractors.text.rules import Rule

DRUNK = Rule(
    "conduct.drunk",
    r"酒後(?!不[得能])|酒醉|酒駕(?![^，。；]{0,8}(?:[吊註逕][銷扣註]|前科|紀錄))|飲用?[^，。；]{0,6}酒類?[^，。；]{0,4}後(?!不[得能])|服用酒類"
    r"|酒精濃度(?:測定值)?[已高仍竟]{0,2}(?:達|超過|逾)",
    ["酒後駕車", "飲用啤酒3罐後", "酒精濃度已達每公升0.5毫克"],
    ["酒精測定紀錄表", "因酒駕吊銷駕照"],
)
FLED = Rule(
    "conduct.fled",
    r"逃逸(?!追查|外[勞籍]|移工|[^，。；]{0,8}(?:不起訴|無罪))|肇逃|逃離(?:事故|肇事)?現場|逕[自行][駕騎]車?[^，。；]{0,4}(?:離[去開]|駛離)",
    ["肇事逃逸", "逕自駕車離去"],
    ["肇事逃逸追查表"],
)
AT_THE_WHEEL = Rule("conduct.at_the_wheel", "駕|騎|開車|肇[事逃]", ["駕駛"])
NOT_SO = Rule(
    "conduct.not_so",
    r"(?:並[無未非]|沒有|未有|無(?![照駕視])|是否|否認|不得|疑似|縱|如有|若|倘|攔[查檢停]|受檢|追[緝捕])[^，。；]{0,14}$",
    ["並無", "拒絕受檢而加速"],
    ["無照且"],
)


def read_conduct(subjects: Subjects) -> Statements:
    """The court's own reasons are left out where the plaintiff gives an account: they are part of its fault finding."""
    has_account = subjects.judgment.first_section("plaintiff") is not None
    for column, rule in (("drunk_driving", DRUNK), ("hit_and_run", FLED)):
        for match in subjects.find(rule, *(("plaintiff", "agreed") if has_account else ("court",))):
            denied = NOT_SO.search(subjects.text, max(match.start() - 18, 0), match.start())
            at_the_wheel = AT_THE_WHEEL.search(subjects.text, *subjects.judgment.sentence_at(match.start()))
            if at_the_wheel and not denied and subjects.at(match.start()).role == "defendant":
                yield None, stated(column, True, rule, match)
                break
