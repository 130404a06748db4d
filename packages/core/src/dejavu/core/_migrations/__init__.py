"""Brings what an earlier release stored up to the rules of this one."""
