"""What a history reader gives to `learn`."""


class Transcript:
    """One file or database of past calls."""
