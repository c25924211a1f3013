import re

from extractors.text.masking import EMAIL, Matches, Names, apply_masks, find_masks, masked_quote
from extractors.text.rules import Rule


def masked(text, *finders):
    return apply_masks(text, find_masks(text, finders))


def test_the_longest_name_wins_and_keeps_its_first_label():
    names = Names(["尤思"], "甲")
    names.add("尤思远", "乙")
    names.add("尤思远", "丙")
    assert masked("尤思远向尤思", names) == "乙向甲"


def test_no_part_of_overlapping_details_shows():
    assert masked("由尤思远岫支付", Names(["思远岫"], "乙"), Names(["尤思远"], "甲")) == "由甲支付"


def test_a_cue_stays_and_the_quick_test_guards_the_rule():
    rule = Rule("contact", rf"(?P<cue>电话)\d+|{EMAIL}", [])
    assert masked("电话123，a-b@example.com", Matches(rule, "○")) == "电话○，○"
    assert masked("电话123", Matches(rule, "○", re.compile("@"))) == "电话123"


def test_a_quote_hides_the_names_that_it_cuts():
    assert masked_quote("尤思远借给罗小禾，尤思远", [Names(["尤思远", "罗小禾"], "○")], 1, 6) == "○借给○"
