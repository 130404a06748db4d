"""The resident engine: starting it, its loop, stopping it, and what each system needs for that."""
