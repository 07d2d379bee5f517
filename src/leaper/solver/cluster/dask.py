"""A Dask cluster as an executor whose scheduler neither unpacks a task nor holds a map twice.

Tasks and results travel as bytes, so only the workers need the modules that they name. A large
board is left out of those bytes. It is sent once, as a task of its own on which the others depend.
"""

import io
import pickle
import socket
import warnings
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import cloudpickle
import distributed
from distributed.cfexecutor import ClientExecutor

from leaper.errors import InputError
from leaper.model.board import Board

T = TypeVar("T")

_LARGE_BOARD = 10_000
"""The squares from which a board costs more to send again than to refer to."""

_BOARDS_REMEMBERED = 8


class DaskExecutor(Executor):
    """Dask's own executor, with each task packed as bytes."""

    def __init__(self, executor: ClientExecutor) -> None:
        self._executor = executor
        # By `id`, which is quick, and is not reused while the board is held here.
        self._sent: dict[int, tuple[Board, distributed.Future[Board]]] = {}

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        boards: list[Board] = []
        task = _pack(partial(function, *args, **kwargs), boards, may_add=True)
        packed = self._executor.submit(_run, task, *map(self._send, boards), pure=False)
        return _unpacked(packed, boards)

    def _send(self, board: Board) -> "distributed.Future[Board]":
        """The board on the cluster. Unlike scattered data, it outlives the loss of a worker."""
        if not (entry := self._sent.pop(id(board), None)):
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                packed = cloudpickle.dumps(board)
                entry = board, self._executor._client.submit(pickle.loads, packed, pure=False)
        if len(self._sent) == _BOARDS_REMEMBERED:
            del self._sent[next(iter(self._sent))]
        self._sent[id(board)] = entry
        return entry[1]


def _run(task: bytes, *boards: Board) -> bytes:
    """Unpack a task on a worker, run it, and pack its result."""
    try:
        call = _Unpickler(task, boards).load()
    except ImportError as error:
        raise InputError(
            f"a worker on {socket.gethostname()} cannot load your code: {error}; "
            "install the modules that it imports on every worker"
        ) from None
    return _pack(call(), list(boards), may_add=False)


def _unpacked(packed: Future[bytes], boards: Sequence[Board]) -> Future[Any]:
    """The future of a packed result's value. Cancelling either of the two cancels the other."""
    unpacked: Future[Any] = Future()

    def finish(done: Future[bytes]) -> None:
        if done.cancelled():
            unpacked.cancel()
            unpacked.set_running_or_notify_cancel()
            return
        with suppress(InvalidStateError):  # It has just been cancelled.
            try:
                unpacked.set_result(_Unpickler(done.result(), boards).load())
            except BaseException as error:
                unpacked.set_exception(error)

    # Dask holds `packed` until it is done. A cycle here would keep results until it was collected.
    pending = weakref.ref(packed)
    unpacked.add_done_callback(lambda _: (future := pending()) and future.cancel())
    packed.add_done_callback(finish)
    return unpacked


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Writes each of `boards` as its index. With `may_add`, any other large board joins them."""

    def __init__(self, file: io.BytesIO, boards: list[Board], may_add: bool) -> None:
        super().__init__(file)
        self._boards = boards
        self._may_add = may_add

    def persistent_id(self, item: object) -> int | None:
        if not isinstance(item, Board):
            return None
        for index, board in enumerate(self._boards):
            if board is item:
                return index
        if self._may_add and (item.width or 0) * (item.height or 0) >= _LARGE_BOARD:
            self._boards.append(item)
            return len(self._boards) - 1
        return None


class _Unpickler(pickle.Unpickler):
    """Reads what `_Pickler` wrote, given the same boards."""

    def __init__(self, packed: bytes, boards: Sequence[Board]) -> None:
        super().__init__(io.BytesIO(packed))
        self._boards = boards

    def persistent_load(self, index: int) -> Board:
        return self._boards[index]


def _pack(value: object, boards: list[Board], *, may_add: bool) -> bytes:
    file = io.BytesIO()
    _Pickler(file, boards, may_add).dump(value)
    return file.getvalue()
