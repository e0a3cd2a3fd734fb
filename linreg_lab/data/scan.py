"""Counts over raw bytes, in NumPy because `re` and `bytes.count` would double a large read."""

import numpy as np


def count_unquoted(raw: bytes, character: str, quote: str) -> int:
    """Count a character where it stands outside quotes.

    >>> count_unquoted(b'1,"a, b",2', ",", '"')
    2
    """
    data = np.frombuffer(raw, dtype=np.uint8)
    found = data == ord(character)
    if quote and ord(quote) in raw:
        stretches = np.diff(np.flatnonzero(data == ord(quote)), prepend=0, append=len(data))
        found &= np.repeat(np.arange(len(stretches)) % 2 == 0, stretches)
    return int(np.count_nonzero(found))


def count_padded(raw: bytes, sep: str) -> int:
    """Count the words that are a zero and more digits.

    >>> count_padded(b"007,0.5,100,01-02,0,09", ",")
    2
    """
    is_edge, is_digit = np.zeros((2, 256), dtype=bool)
    is_edge[list(f"\r\n\t \"'+{sep}".encode())] = True
    is_digit[list(b"0123456789")] = True
    data = np.frombuffer(b"".join([b"\n", raw, b"\n\n"]), dtype=np.uint8)
    before, cell, after = data[:-2], data[1:-1], data[2:]
    starts = (before <= ord("+")) | (before == ord(sep))
    at = np.flatnonzero(starts & (cell == ord("0")) & (after >= ord("0")))
    at = at[is_edge[data[at]] & is_digit[data[at + 2]]] + 3
    count = 0
    while at.size:
        count += int(is_edge[data[at]].sum())
        at = at[is_digit[data[at]]] + 1
    return count
