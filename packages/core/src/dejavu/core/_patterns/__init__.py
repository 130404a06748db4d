"""From a call and its outcome to the patterns that they count towards. Needs no store."""
