"""Text in, typed records out. Nothing here reads or writes a file."""
