import pytest

from extractors.taiwan.masking import name_spans
from tests.taiwan.examples import NAMES, PEOPLE, text_of


def masked(text):
    for start, end, replacement in reversed(name_spans(text)):
        text = text[:start] + replacement + text[end:]
    return "".join(text.split())


@pytest.mark.parametrize("name", NAMES)
def test_no_name_is_left(name):
    text = masked(text_of(name))
    assert not [person for person in PEOPLE if person in text]


def test_particulars_go_and_the_case_stays():
    text = masked(text_of("complaint_death"))
    assert not [secret for secret in ("B223456789", "0912", "幸福路", "平安街") if secret in text]
    assert "原告〔P1〕為〔V1〕之配偶" in text
    assert "請求300萬元" in text


def test_people_outside_the_caption():
    text = masked("證人高岫\n  嵐證稱：高岫嵐與陳壑松在場。原告主張精神痛苦，自陳高職畢業。")
    assert text == "證人○○○證稱：○○○與○○○在場。原告主張精神痛苦，自陳高職畢業。"
