"""For the person with a case. The modules here are those of docs/python.md; the packages serve them."""
