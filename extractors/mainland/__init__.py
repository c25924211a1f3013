"""Private-lending cases of mainland China: `screen.screen` keeps them, and `extract.extract_case` reads them."""
