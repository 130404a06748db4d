"""Checks that dejavu works on this machine, and mends what can be mended."""
