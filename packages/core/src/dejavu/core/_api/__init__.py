"""The public API that lists, explains and steers gates. `dejavu.core` exports it."""
