"""The memory limit, shared by the searches that take turns on one problem."""

from functools import cached_property
from math import inf

from leaper.runtime import machine
from leaper.runtime.clock import Clock

_ALWAYS_AFFORDABLE = 16 * 2**20
"""Work below this never asks the machine, which would cost an import."""

_FIRST_MEASURED_AT, _MEASURED_EVERY = 0.1, 0.025
"""When the size of the process is read, in seconds."""


class Memory:
    """The memory that one search holds, under the limit that it shares with the others.

    `held` is the most bytes that it has asked for, and `most` is a limit of its own.
    """

    def __init__(self, limit: int | None, clock: Clock, accounts: list["Memory"] | None = None):
        self._given = limit
        self._clock = clock
        self._accounts = [] if accounts is None else accounts
        self._accounts.append(self)
        self.held: float = 0
        self.most: float = inf
        self._measure_at: float | None = None
        self._resident: int | None = None

    @cached_property
    def limit(self) -> int:
        """The bytes that all accounts together may hold: by default, half of what is available."""
        if self._given is not None:
            return self._given
        if self is not self._accounts[0]:
            return self._accounts[0].limit
        with self._clock.paused():
            return machine.available_memory() // 2

    @property
    def is_given(self) -> bool:
        """Whether the user set the limit."""
        return self._given is not None

    @property
    def free(self) -> int:
        """The bytes that this account may hold beside the others."""
        return int(min(self.most, self.limit - self._held_by_others()))

    def affords(self, size: float) -> bool:
        """Whether this account may hold `size` bytes in all."""
        small = self._given is None and size <= min(self.most, _ALWAYS_AFFORDABLE)
        return small or size <= self.free

    def require(self, size: float) -> None:
        """Hold `size` bytes in all, or raise `MemoryError`."""
        if not self.affords(size):
            raise MemoryError
        self.held = max(self.held, size)

    def measure(self) -> None:
        """Hold what the process has grown by, since a user's state can hide any amount."""
        now = self._clock.seconds
        if self._measure_at is None:
            self._measure_at = now + _FIRST_MEASURED_AT
        if now > self._measure_at:
            self._measure_at = now + _MEASURED_EVERY
            with self._clock.paused():
                resident = machine.resident_memory() - int(self._held_by_others())
            self._resident = self._resident or resident
            self.require(resident - self._resident)

    def beside(self) -> "Memory":
        """Another account under the same limit."""
        return Memory(self._given, self._clock, self._accounts)

    def release(self) -> None:
        """Hold nothing."""
        self.held = 0

    def _held_by_others(self) -> float:
        return sum(account.held for account in self._accounts) - self.held
