# Given to Prefect in place of its own file, which would close and replace the caller's log handlers on import.
version: 1
incremental: true
