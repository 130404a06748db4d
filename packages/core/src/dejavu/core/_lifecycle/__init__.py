"""The life of a gate, with no I/O and no clock."""
