"""SCOI2005: the fewest moves that sort 24 knights, or -1 above 15."""

from leaper.judges.knights import KnightsFormat


class Scoi2005(KnightsFormat):
    """The empty square is `*`."""

    title = "SCOI2005 Knight Spirit: 24 knights on 5x5, within 15 moves"
    aliases = ("p2324", "luogu2324", "bzoj1085", "骑士精神")
    empty = "*"
    cap = 15
    most_cases = 10


FORMAT = Scoi2005()
