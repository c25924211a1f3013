"""What both jurisdictions share: cleaned text, named rules, numerals, dates, names and masking."""
