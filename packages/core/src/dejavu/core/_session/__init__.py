"""The present call, and what is remembered of its session."""
