"""Private-lending cases of mainland China: `screen.screen`, then `extract.extract_case`."""
