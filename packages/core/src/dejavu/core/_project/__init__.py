"""What a checkout holds: where it is, its scripts, and what its steps really do."""
