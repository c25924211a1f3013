"""Estimates and precedents as text, rows and workbooks."""
