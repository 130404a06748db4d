"""Shows what dejavu did for the agents, and what came of it."""
