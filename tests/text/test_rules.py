"""Every rule in the extractors finds its examples and none of its counterexamples."""

import importlib
import pkgutil

import pytest

import extractors
from extractors.text.rules import Rule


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


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_examples(rule):
    assert rule.examples
    assert [example for example in rule.examples if not rule.search(example)] == []
    assert [example for example in rule.counterexamples if rule.search(example)] == []


def test_opening_letters_change_only_the_speed():
    text = "。".join(example for rule in RULES for example in rule.examples)
    for rule in RULES:
        spans = [match.span() for match in rule.finditer(text)]
        assert spans == [match.span() for match in rule.pattern.finditer(text)], rule.name
