"""Reading the values of limits."""

from leaper.runtime.limits import parse_size


def test_sizes_are_binary():
    assert list(map(parse_size, ["2G", "1.5 kb", "3MiB", 7])) == [2**31, 1536, 3 * 2**20, 7]
