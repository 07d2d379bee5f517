"""The user's own text, made safe and short enough to print."""


def safe(text: str) -> str:
    """`text` with its control characters spelled out, so that a terminal cannot obey them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def clip(text: str, length: int) -> str:
    """At most `length` printable characters. Both ends stay, since either may tell texts apart."""
    text = safe(text if len(text) <= 2 * length else text[:length] + text[-length:])
    tail = (length - 1) // 2
    return text if len(text) <= length else f"{text[: length - 1 - tail]}…{text[-tail:]}"


def plural_of(noun: str) -> str:
    """The plural of a regular English noun: `moves`, `pushes`, `carries`."""
    if noun.endswith(("s", "x", "z", "ch", "sh")):
        return f"{noun}es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}s"
