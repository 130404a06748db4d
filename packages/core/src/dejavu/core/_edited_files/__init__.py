"""Keeps the store in step with the files that people edit and share: `gates.json` and `rules.toml`."""
