"""The Judicial Yuan's document id: court, docket year, 字別, number, date and, mostly, a check number."""

import re
from datetime import date

from warehouse.sources.dates import parse_date

JID = re.compile(r"[A-Z]{3,5},\d{1,3},[^,]{1,30},\d{1,9},(?P<date>\d{8})(?:,\d{1,3})?")


def date_of(jid: str) -> date | None:
    match = JID.fullmatch(jid)
    return parse_date(match["date"]) if match else None
