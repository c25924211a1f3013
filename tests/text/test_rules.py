"""Every rule in the extractors finds its examples and none of its counterexamples, and has one for each alternative."""

import hashlib
import importlib
import pkgutil
from pathlib import Path

import pytest

import extractors
from extractors.text.rules import Rule
from tests.text.alternatives import fingerprint, unexercised


def rules_in(value):
    if isinstance(value, Rule):
        yield value
    elif isinstance(value, dict):
        yield from rules_in([*value, *value.values()])
    elif isinstance(value, tuple | list):
        for member in value:
            yield from rules_in(member)


MODULES = [importlib.import_module(found.name) for found in pkgutil.walk_packages(extractors.__path__, "extractors.")]
RULES = list(dict.fromkeys(rule for module in MODULES for rule in rules_in(list(vars(module).values()))))
FRAGMENTS = [value for module in MODULES for value in vars(module).values() if isinstance(value, str)]
EXEMPT = (Path(__file__).parent / "exempt_rules.txt").read_text(encoding="utf-8").split()
"""Fingerprints of the patterns that are older than the demand for examples. Editing a pattern ends its exemption."""


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_examples(rule):
    assert rule.examples
    assert [example for example in rule.examples if not rule.search(example)] == []
    assert [example for example in rule.counterexamples if rule.search(example)] == []


def test_opening_letters_change_only_the_speed():
    text = "。".join(example for rule in RULES for example in rule.examples)
    for rule in (rule for rule in RULES if rule.opens_with):
        spans = [match.span() for match in rule.finditer(text)]
        assert spans == [match.span() for match in rule.pattern.finditer(text)], rule.name


def test_each_alternative_of_a_new_or_edited_rule_has_an_example():
    lacking = [f"{rule.name}: {each.text}" for rule, each in unexercised(RULES, FRAGMENTS, set(EXEMPT))]
    if lacking:
        advice = "Add an example that needs each of these (a counterexample, within a negative lookaround), or drop it:"
        pytest.fail("\n".join([advice, *lacking]), pytrace=False)


def test_no_exemption_is_ever_added():
    """An edited rule's fingerprint stays in the file, where it matches nothing, so the exempt rules only grow fewer."""
    assert hashlib.sha256(" ".join(EXEMPT).encode()).hexdigest()[:8] == "1c36b910"


@pytest.mark.parametrize(
    ("pattern", "examples", "counterexamples", "lacking"),
    [
        ("甲+|乙+", ["甲"], [], ["乙+"]),
        (r"[|(]\|(?P<a>甲+|乙+)(?P=a)", ["(|乙乙"], [], ["甲+"]),
        ("甲+|甲{2}", ["甲甲甲"], [], ["甲{2}"]),
        ("借(?![甲乙]|[丙丁])", ["借"], ["借甲"], ["[丙丁]"]),
        ("已(?:归还|清偿|付清)", ["已归还"], [], []),
        ("已(?:还|还清|付)", ["已付"], [], ["还清"]),
        ("借(?:本金|利息)?", ["借"], [], ["本金", "利息"]),
    ],
)
def test_what_counts_as_an_example(pattern, examples, counterexamples, lacking):
    assert [each.text for _, each in unexercised([Rule("rule", pattern, examples, counterexamples)])] == lacking


def test_a_fragment_needs_its_examples_once_and_an_edit_ends_an_exemption():
    fragment = "(?:甲+|乙+)"
    first, second = Rule("first", f"借{fragment}", ["借甲"]), Rule("second", f"还{fragment}", ["还乙"])
    assert len(unexercised([first, second])) == 2
    assert not unexercised([first, second], [fragment])
    assert not unexercised([first], exempt={fingerprint(first.source)})
    assert unexercised([Rule("first", f"{first.source}款", ["借甲款"])], exempt={fingerprint(first.source)})
