"""What both jurisdictions share: cleaned text, numerals, dates and named rules."""
