"""Words that say nothing about a task, although the protocol scores them like any other."""

_WORDS = """
    about after again all also an and any are as at be been before but by can could did do does each for from go had
    has have how if in into is it its just let me more my no not now of off ok okay on one only or our out over please
    should so than thanks that the their them then there these they this to too up us use was we were what when where
    which who why will with would yes you your
"""
FILLER = frozenset(_WORDS.split())
