"""Measures whether the gates have made failures rarer."""
