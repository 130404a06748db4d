"""The way from a host's hook to the engine: a tiny client, a resident process, and one dispatcher behind both."""
