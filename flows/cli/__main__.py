"""`python -m flows.cli` is `ljp`."""

from flows.cli import main

main()
