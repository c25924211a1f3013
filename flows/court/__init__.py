"""The Judicial Yuan's services as sources of a run. They are used only where an account is set."""
