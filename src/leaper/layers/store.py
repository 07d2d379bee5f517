"""Where a search's layers are: in memory while they fit, and after that in files."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import inf

from leaper.layers.files import KeyFile
from leaper.layers.folder import Folder
from leaper.layers.keys import Part, arrays, count
from leaper.layers.workers import Workers
from leaper.runtime.context import Context, Steps

_SHORTEST_RUN, _LONGEST_RUN = 2**8, 2**24
"""The words that a job sorts at a time. Longer runs would only make a job slow to cancel."""

_JOB_BYTES = 16
"""What a job takes for each of those words: the word, and as much again to spare."""

_WORTH_SHARING = 2**19
"""With an executor, work that needs room for more keys than this goes there, in files."""


class Layer:
    """The states at one depth, as `parts`. `files` has the same keys, once they are written.

    It takes `memory` bytes.
    """

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = parts
        self.size = count(parts)
        self.memory = _memory(parts)
        files = [part for part in parts if isinstance(part, KeyFile)]
        self.files = files if len(files) == len(parts) else None

    def __len__(self) -> int:
        return self.size


class LayerStore:
    """All the layers of a search, and the account of its memory.

    With a `folder`, half of the memory limit is for layers or, once they pass that and have gone
    to files, for the jobs. A job then sorts `capacity` keys at a time. Without one, only the
    limit itself ends the search.
    """

    def __init__(
        self, context: Context, key_size: int, workers: Workers, folder: Folder | None
    ) -> None:
        self._context = context
        self._key_size = key_size
        self._workers = workers
        self.folder = folder
        self._layers: dict[Layer, None] = {}  # A set that keeps its order.
        self._states = self._bytes = 0
        self.allowance: float = inf
        self.capacity = 8 * _LONGEST_RUN // key_size
        if folder:
            self.allowance = context.budget.memory.free // 2
            words = max(_SHORTEST_RUN, self.allowance // (_JOB_BYTES * workers.cores))
            self.capacity = max(1, 8 * min(words, _LONGEST_RUN) // key_size)
            # The claim is made now, so that a search beside this one cannot take the memory.
            context.budget.memory.require(1.5 * _JOB_BYTES * words * workers.cores)

    def add(self, parts: Sequence[Part]) -> Layer:
        """A new layer."""
        layer = Layer(parts)
        counters = self._context.counters
        self._layers[layer] = None
        self._states += layer.size
        self._bytes += layer.memory
        counters.peak_stored = max(counters.peak_stored, self._states)
        self.require(0)
        return layer

    def drop(self, layer: Layer) -> None:
        """Forget a layer. Its files go when the search is next saved."""
        del self._layers[layer]
        self._states -= layer.size
        self._bytes -= layer.memory

    def fits(self, keys: int) -> bool:
        """Whether work that needs room for so many more keys should be done in memory."""
        shared = self._workers.executor is not None and keys > _WORTH_SHARING
        return self._bytes + keys * self._key_size <= self.allowance and not shared

    def require(self, keys: int) -> None:
        """Raise `MemoryError` if so many more keys pass the limit, and there is no folder."""
        if not self.folder:
            self._context.budget.memory.require(self._bytes + keys * self._key_size)

    def write(self, layers: Iterable[Layer]) -> Steps[None]:
        """Give `files` to each of these layers that has none."""
        assert self.folder
        for layer in [layer for layer in layers if layer.files is None]:
            files = []
            cores = self._workers.cores
            for first in range(0, len(layer.parts), cores):
                if first:
                    yield None
                write = self.folder.for_layer().write
                jobs = [partial(write, keys) for keys in arrays(layer.parts[first:][:cores])]
                self.folder.add(written := self._workers.together(jobs))
                files += written
            layer.files = files

    def spill(self) -> Steps[Folder]:
        """Move every layer to files, which leaves the memory to the jobs. Return their folder."""
        assert self.folder
        yield from self.write(self._layers)
        for layer in self._layers:
            if layer.files and layer.parts[0] is not layer.files[0]:
                layer.parts, layer.memory = layer.files, _memory(layer.files)
        self._bytes = sum(layer.memory for layer in self._layers)
        self._context.budget.memory.require(self.allowance + self._bytes)
        return self.folder

    @property
    def files(self) -> dict[str, int]:
        """The names and sizes of the layers' files."""
        return {file.name: file.size for layer in self._layers for file in layer.files or ()}


def _memory(parts: Iterable[Part]) -> int:
    """The bytes that parts take in memory. A file leaves its index there."""
    return sum((part.blocks if isinstance(part, KeyFile) else part).nbytes for part in parts)
