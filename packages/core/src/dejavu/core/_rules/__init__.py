"""The text of `rules.toml`, and which calls a rule is about. Touches nothing."""
