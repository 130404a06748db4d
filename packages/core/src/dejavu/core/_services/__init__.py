"""What the command line needs beyond the public API: one facade for each group of commands.

Nothing is imported here, so that a command loads only the service that it uses.
"""
