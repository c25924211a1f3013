import pytest

from tests.taiwan.factors.documents import death, pick

INCOME = "monthly_income_twd"
NOTHING = {"real_estate": 0, "cars": 0, "motorcycles": 0, "investments": 0}
TWO = ("林春雨", "林秋風")


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("高職肄業，從事餐飲業，月薪約3至4萬元", {"education": 3, "employed": True, INCOME: 35_000}),
        ("大學畢業，現就讀研究所", {"education": 6, "employed": False}),
        ("不識字，已退休，每月領有退休金約2萬元", {"education": 0, "employed": False, INCOME: 20_000}),
        ("國中畢業，育有2名子女，均就讀高中", {"education": 2, "children_raised": 2}),
        ("國中畢業，曾任司機，月薪4萬元，目前無業", {"employed": False, INCOME: None}),
        ("國中畢業，現無工作，偶爾打零工，日薪1,000至1,200元", {"employed": True, INCOME: 24_200}),
        ("於年滿65歲後已難再從事勞動，而無工作收入", {"employed": None, INCOME: None}),
        ("110、111年度所得分別為120,000元、240,000元", {INCOME: 20_000}),
        ("110、111年度所得共計240,000元", {INCOME: None}),
        ("每月收入約2、3萬元，111年度所得為12,000元", {INCOME: 25_000}),
        ("110年所得60,000元，111年度查無所得", {INCOME: 0}),
        ("名下無財產", NOTHING),
        ("名下有房屋、土地各2筆及汽車1輛，無其他財產", NOTHING | {"real_estate": 4, "cars": 1}),
        ("名下有3棟房屋、2筆田賦、投資數筆", {"real_estate": 5, "investments": 1, "cars": None}),
        ("名下有土地及房屋等8筆不動產", {"real_estate": 8}),
        ("名下有土地、房屋及投資共19筆", {"real_estate": None, "investments": None}),
        ("國中畢業，從事油漆工作，目前在監服刑，須扶養父母親", {"employed": False, "relatives_supported": 2}),
        ("名下有汽、機車各1部，但無不動產", {"cars": 1, "motorcycles": 1, "real_estate": 0}),
        ("名下有汽車1輛，財產總額為0元", {"cars": 1, "real_estate": None}),
        ("已婚，需扶養父母及未成年子女1名，有房貸", {"relatives_supported": 2, "children_raised": 1, "in_debt": True}),
        ("已婚，有三名成年子女，無負債", {"children_raised": None, "in_debt": False}),
        ("為中低收入戶，由子女扶養", {"disadvantaged": True, "children_raised": None}),
        ("須扶養領有身心障礙證明之子女", {"disadvantaged": None}),
    ],
)
def test_a_profile(passage, expected):
    (row,) = death(reasons=f"本院審酌原告{passage}")
    assert pick(row, expected) == expected


def test_each_profile_goes_to_its_own_person():
    first, second = death(
        reasons="原告林春雨為林長青之配偶，國小畢業；原告林秋風碩士畢業；被告專科畢業，名下無財產", plaintiffs=TWO
    )
    assert (first["education"], second["education"], first["defendant_education"]) == (1, 6, 4)
    assert "real_estate" not in second


def test_a_list_in_turn_is_assigned_in_order_and_the_rest_is_shared():
    rows = death(reasons="原告林秋風、林春雨分別為高職畢業、國中肄業，名下均無不動產", plaintiffs=TWO)
    assert [(row["education"], row["real_estate"]) for row in rows] == [(2, 0), (3, 0)]


def test_a_bare_plaintiff_among_several_is_nobody():
    assert all("education" not in row for row in death(reasons="原告高中畢業", plaintiffs=TWO))


def test_the_victims_profile_is_not_the_plaintiffs():
    (row,) = death(reasons="原告為被害人之母，被害人大學畢業，月薪5萬元")
    assert pick(row, ["education", INCOME]) == {"education": None, INCOME: None}


def test_the_courts_finding_beats_an_assertion():
    (row,) = death(defence="伊月薪僅2萬元，國中畢業", reasons="查被告每月收入5萬元")
    assert (row["defendant_monthly_income_twd"], row["defendant_education"]) == (50_000, 2)


def test_equally_good_statements_that_differ_give_nothing():
    (row,) = death(reasons="查原告每月收入5萬元。又原告每月收入3萬元")
    assert INCOME not in row


def test_the_defendant_is_the_driver_and_not_the_employer_listed_first():
    (row,) = death(reasons="被告張五湖大學畢業；被告李四海國中畢業", defendants=("張五湖", "李四海"))
    assert row["defendant_education"] == 2
