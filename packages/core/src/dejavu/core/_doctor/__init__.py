"""Checks that dejavu works on this machine, and repairs what it can."""
