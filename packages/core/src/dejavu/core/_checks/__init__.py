"""Before a call: each source of findings, and the one function that decides."""
