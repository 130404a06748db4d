"""The one encoder of what is stored as JSON."""

import msgspec

# A word that was typed in quotes is of a subclass of `str`, which msgspec leaves to its hook.
ENCODER = msgspec.json.Encoder(enc_hook="".join)
