"""The rules, by subject. Each gives the findings on one loan; `assessment` applies them to the claims."""
