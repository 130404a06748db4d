"""Gates at work: finding them for a call, changing them in the store, and wording what they say."""
