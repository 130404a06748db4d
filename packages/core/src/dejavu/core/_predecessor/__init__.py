"""Brings over what dejavu-gates, the TypeScript predecessor, has learned."""
