"""English words that say little about a task, although the protocol scores them like any other."""

_WORDS = """
    about after again all also always an and any are aren as at be because been before being between both but by can
    cannot could did didn do does doesn don each every for from get gets go goes had has have here how if in instead
    into is isn it its just let ll make makes may me might more most much must my need needs never no not now of off ok
    okay on once one only or other our out over per please re shall should since so some still such than thanks that
    the their them then there these they this those through to too under until up us use used uses using ve very via
    want was we were what when where whether which while who why will with without would yes you your
"""
FILLER = frozenset(_WORDS.split())

# Nearly any request to a coding agent has some of these. They count for less than other words.
_EVERYDAY_WORDS = """
    add app branch bug build call change check class code commit create data error fail file fix folder function line
    list method module name new old project remove run script set show task test type update user value work write
"""
EVERYDAY = frozenset(_EVERYDAY_WORDS.split())
