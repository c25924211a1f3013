"""Cases as HTML pages."""
