"""The terms of the heads that follow from a formula, as a sheet states them, and the tables that a user may extend."""

from warehouse.schema.factor import Factor, label
from warehouse.schema.table import Column, Table

SEXES = ("male", "female")
NATIONWIDE = "全國"

# fmt: off
TERMS = (
    Factor("accident_on", "DATE", "case", "before_ruling",
           label("date of the accident", "事故日期", "事故日 車禍日期 出險日期 出險日 肇事日期 accident_date"),
           "The day of the accident."),
    Factor("born_on", "DATE", "plaintiff", "before_ruling",
           label("date of birth", "出生日期", "生日 出生年月日 birth_date"), "The plaintiff's day of birth."),
    Factor("sex", "VARCHAR", "plaintiff", "before_ruling", label("sex", "性別", "gender"),
           "The plaintiff's: male or female."),
    Factor("victim_sex", "VARCHAR", "victim", "before_ruling", label("victim's sex", "被害人性別"),
           "The dead person's: male or female."),
    Factor("life_expectancy_years", "DOUBLE", "plaintiff", "before_ruling",
           label("life expectancy", "平均餘命", "餘命"), "The plaintiff's, in place of the life table's."),
    Factor("county", "VARCHAR", "plaintiff", "before_ruling", label("county", "居住縣市", "縣市 居住地"),
           "Where the plaintiff lives."),
    Factor("supporters", "BIGINT", "plaintiff", "before_ruling",
           label("people who owe support", "扶養義務人數", "扶養義務人"),
           "All who owe this plaintiff support, the dead person included."),
    Factor("monthly_support_twd", "BIGINT", "plaintiff", "before_ruling",
           label("monthly need", "每月扶養費", "每月消費支出 每月生活費"),
           "What the plaintiff needs a month from all of them, in place of the county's mean consumption."),
    Factor("support_from_age", "BIGINT", "plaintiff", "before_ruling", label("supported from age", "受扶養起始年齡"),
           "The age from which the plaintiff cannot maintain themselves, in place of 65."),
    Factor("future_care_monthly_twd", "BIGINT", "plaintiff", "before_ruling",
           label("future care a month", "將來每月看護費", "未來每月看護費 每月將來看護費"),
           "The monthly cost of future care."),
    Factor("future_care_years", "DOUBLE", "plaintiff", "before_ruling",
           label("years of future care", "將來看護年數", "未來看護年數"), "How long it lasts, if not for life."),
    Factor("parts_twd", "BIGINT", "plaintiff", "before_ruling", label("new parts", "零件費", "零件 材料費"),
           "The new parts in the vehicle's repair."),
    Factor("labour_twd", "BIGINT", "plaintiff", "before_ruling",
           label("repair labour", "修車工資", "維修工資 修理工資 工資烤漆 鈑金烤漆 labor"),
           "The rest of the repair, which is not depreciated."),
    Factor("vehicle", "VARCHAR", "plaintiff", "before_ruling", label("vehicle", "車種", "車輛種類"),
           "motorcycle, car, or commercial for one that carries people or goods for hire."),
    Factor("vehicle_age_years", "DOUBLE", "plaintiff", "before_ruling",
           label("vehicle's age", "車齡", "使用年數 車輛使用年數"), "Its age at the accident."),
    Factor("vehicle_made_on", "DATE", "plaintiff", "before_ruling",
           label("vehicle made", "出廠年月", "出廠日期 出廠日"), "When it was made; the 15th, for a month alone."),
    Factor("depreciation_method", "VARCHAR", "plaintiff", "before_ruling", label("depreciation method", "折舊方法"),
           "declining, or straight_line."),
)
# fmt: on

_YEAR = Column("year", "BIGINT", "The year of the statistics (CE).")
LIFE_TABLE = Table(
    "life_table",
    "an age in the abridged life table",
    ("year", "sex", "age"),
    (
        _YEAR,
        Column("sex", "VARCHAR", "male or female."),
        Column("age", "BIGINT", "In whole years."),
        Column("expectancy_years", "DOUBLE", "The years left, on average."),
    ),
)
CONSUMPTION = Table(
    "consumption",
    "a county's mean consumption",
    ("year", "county"),
    (
        _YEAR,
        Column("county", "VARCHAR", f"Such as 臺中市, or {NATIONWIDE}."),
        Column("monthly_twd", "BIGINT", "For one person."),
    ),
)
MINIMUM_WAGE = Table(
    "minimum_wage",
    "a change of the minimum wage",
    ("effective_date",),
    (Column("effective_date", "DATE", "Its first day."), Column("monthly_twd", "BIGINT", "The wage.")),
)
REFERENCES = (LIFE_TABLE, CONSUMPTION, MINIMUM_WAGE)
