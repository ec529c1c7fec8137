"""The head that finds names, addresses, dates of birth, convictions and special categories."""
