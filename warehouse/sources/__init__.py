"""Files in, documents out. Everything is streamed, and bad input becomes a `Refusal`, never an exception."""

from warehouse.sources.discovery import discover, printable
from warehouse.sources.reading import read

__all__ = ["discover", "printable", "read"]
