"""Carrying out a host's `Wiring`, undoing it, and checking that it works."""
