"""After a call: what its outcome shows, and what is learned from it."""
