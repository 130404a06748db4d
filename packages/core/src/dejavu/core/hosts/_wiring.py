"""An installation, described. Core's config editor carries it out."""


class Target:
    """Where to install."""


class Wiring:
    """What installing into one host consists of."""
