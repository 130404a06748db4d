"""Finds the gates and the fixes that a call meets."""
