"""Files in, documents out. Everything is streamed, and bad input becomes a `Refusal`, never an exception."""

from warehouse.sources.discovery import discover, printable
from warehouse.sources.reading import can_be_cut, portions, read
from warehouse.sources.source import Portion

__all__ = ["Portion", "can_be_cut", "discover", "portions", "printable", "read"]
