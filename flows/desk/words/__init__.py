"""What the commands and pages say, in English and Chinese."""
