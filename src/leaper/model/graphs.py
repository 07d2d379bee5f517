"""The moves of a graph that is already built. Neither networkx nor SciPy is imported."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, repeat
from operator import le, methodcaller
from typing import Any, NamedTuple

from leaper.errors import InputError, quote
from leaper.model.numbers import exact, exact_cost

Weight = str | Callable[[Any, Any, Any], Any] | None
"""An attribute's name, a function of an edge's ends and attributes, or `None` for 1."""

Edge = tuple[Hashable, Any]
"""The node at an edge's other end, and its cost or attributes as the user gave them."""

Adjacency = Mapping[Hashable, Mapping[Hashable, Any]]
"""networkx's own record of a graph: each node's neighbors, with their edges' attributes."""

Entries = dict[Hashable, Iterable[Edge]]
"""Each key of a dict, and its neighbors with their costs or attributes."""

_EDGES_AT_ONCE = 1000

_values = methodcaller("values")


class GraphMoves(NamedTuple):
    """A graph's nodes, and the keywords of a `Problem` that give its moves in both directions.

    `doubt` is a sign that the graph was misread, which would explain why it has no route.
    """

    nodes: Container[object]
    functions: dict[str, Any]
    doubt: str | None = None

    def has_node(self, node: object) -> bool:
        """Whether the node is in the graph. A matrix's nodes are integers, so 1.0 is none."""
        is_index = hasattr(node, "__index__")
        return (is_index or not isinstance(self.nodes, range)) and node in self.nodes


def graph_moves(graph: Any, weight: Weight) -> GraphMoves:
    """Read a graph, and refuse it if any edge has a negative cost."""
    if hasattr(graph, "is_multigraph"):
        return _networkx(graph, weight)
    if hasattr(graph, "tocsr"):
        return _sparse(graph, weight)
    if isinstance(graph, Mapping):
        return _dictionary(graph, weight)
    expected = "a networkx graph, a dict of dicts or lists, or a SciPy sparse matrix"
    raise InputError(f"the graph is {quote(graph)}, expected {expected}")


def _networkx(graph: Any, weight: Weight) -> GraphMoves:
    """The moves of a networkx graph. It is read in place, so a search pays for what it visits."""
    ahead = graph._adj
    behind = graph._pred if graph.is_directed() else ahead
    if weight is None:
        return GraphMoves(graph, {"neighbors": ahead.get, "predecessors": behind.get})
    if hasattr(graph, "_graph"):  # It is a view.
        behind = behind if graph.is_directed() else _Transposed(ahead)
    forward: Callable[[Hashable], Iterable[Edge]]
    backward: Callable[[Hashable], Iterable[Edge]]
    if callable(weight):
        forward, backward = (
            partial(_weighed_by_function, links, weight, backwards)
            for links, backwards in ((ahead, False), (behind, True))
        )
    else:
        read = _parallel_edges if graph.is_multigraph() else _single_edges
        forward, backward = (partial(read, links, weight) for links in (ahead, behind))
    _check_weights(graph, weight, forward)
    return GraphMoves(graph, {"edges": forward, "predecessors": backward})


@dataclass
class _Transposed:
    """The edges into each node of an undirected view, whose two directions may differ in weight."""

    links: Adjacency

    def __getitem__(self, node: Hashable) -> dict[Hashable, object]:
        return {other: self.links[other][node] for other in self.links[node]}


def _check_weights(
    graph: Any, weight: str | Callable[..., object], edges: Callable[[Hashable], Iterable[Edge]]
) -> None:
    """Look at every edge, since a negative one that no search meets can still be a short cut."""

    def attributes() -> Iterator[Any]:
        found = chain.from_iterable(map(_values, graph._adj.values()))
        return chain.from_iterable(map(_values, found)) if graph.is_multigraph() else found

    if not callable(weight):
        _require_attribute(weight, attributes())
        with suppress(TypeError, ValueError, ArithmeticError):
            if _none_is_negative(weight, attributes()):
                return
    for node in graph:
        for _, cost in edges(node):
            exact_cost(cost, "the graph", node)


def _none_is_negative(weight: str, attributes: Iterator[Any]) -> bool:
    """Whether every weight is 0 or more. Reading in batches overlaps the waits for memory."""
    while batch := list(islice(attributes, _EDGES_AT_ONCE)):
        costs = list(map(dict.get, batch, repeat(weight), repeat(1)))
        if not all(map(le, repeat(0), costs)):
            return False
    return True


def _require_attribute(weight: str, attributes: Iterable[Mapping[object, object]]) -> None:
    """Raise if no edge has the attribute `weight`, unless the graph plainly has no weights."""
    others: dict[object, object] | None = None
    for edge in attributes:
        if weight in edge:
            return
        others = others or {}
        others.update(edge)
    if others is not None and (weight != "weight" or any(map(exact, others.values()))):
        found = ", ".join(map(quote, list(others)[:20])) or "none"
        missing = f"no edge has the attribute {quote(weight)}; the edges' attributes are: {found}"
        remedy = "Name the cost with weight=, or give weight=None to count edges"
        raise InputError(f"{missing}. {remedy}")


def _single_edges(links: Adjacency, weight: str, node: Hashable) -> list[Edge]:
    """The edges from a node, with their costs. As in networkx, a weight of `None` hides one."""
    edges = links[node].items()
    return [(other, cost) for other, edge in edges if (cost := edge.get(weight, 1)) is not None]


def _parallel_edges(links: Adjacency, weight: str, node: Hashable) -> Iterator[Edge]:
    for other, edges in links[node].items():
        for edge in edges.values():
            if (cost := edge.get(weight, 1)) is not None:
                yield other, cost


def _weighed_by_function(
    links: Adjacency, weight: Callable[..., object], backwards: bool, node: Hashable
) -> Iterator[Edge]:
    for other, edge in links[node].items():
        cost = weight(other, node, edge) if backwards else weight(node, other, edge)
        if cost is not None:
            yield other, cost


def _sparse(matrix: Any, weight: Weight) -> GraphMoves:
    """The moves of a sparse matrix. Each stored entry, even 0, is an edge from row to column."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"the matrix has the shape {matrix.shape}, expected a square")
    if callable(weight):
        raise InputError("weight is a function, but a matrix holds its own weights")
    rows = _compressed_rows(matrix, weighted=weight is not None)
    if weight is not None and rows.nnz:
        least = rows.data.argmin()  # Or the first NaN.
        row = int(rows.indptr.searchsorted(least, "right")) - 1
        exact_cost(rows.data[least], "the matrix", row)
    name, read = ("neighbors", _columns) if weight is None else ("edges", _entries)
    functions = {name: partial(read, rows), "predecessors": partial(read, rows.T.tocsr())}
    return GraphMoves(range(matrix.shape[0]), functions)


def _compressed_rows(matrix: Any, weighted: bool) -> Any:
    """A copy in CSR form, with one entry for each edge."""
    rows = matrix.tocsr(copy=True)
    if matrix.format == "bsr" and matrix.blocksize != (1, 1):
        rows.eliminate_zeros()  # They only fill up the blocks.
    if matrix.format == "coo" and rows.nnz < matrix.nnz and matrix.dtype.kind in "iu":
        # Repeated coordinates add up, which in a narrow type would wrap.
        wide = matrix.data.astype("int64" if matrix.dtype.itemsize < 8 else matrix.dtype)
        rows = type(matrix)((wide, (matrix.row, matrix.col)), matrix.shape).tocsr()
    lengths = rows.indptr.copy()
    rows.sum_duplicates()
    if weighted and rows.nnz < lengths[-1]:
        row = int((rows.indptr != lengths).argmax()) - 1
        found = f"row {row} of the matrix has two entries for one column"
        readings = "which SciPy takes as parallel edges or as their sum, depending on their type"
        raise InputError(f"{found}, {readings}; keep one, or call sum_duplicates()")
    return rows


def _columns(rows: Any, row: int) -> Any:
    return rows.indices[rows.indptr[row] : rows.indptr[row + 1]].tolist()


def _entries(rows: Any, row: int) -> Iterator[Edge]:
    part = slice(rows.indptr[row], rows.indptr[row + 1])
    return zip(rows.indices[part].tolist(), rows.data[part].tolist(), strict=True)


def _dictionary(graph: Mapping[Hashable, object], weight: Weight) -> GraphMoves:
    """The moves of a dict, copied in both directions. A node with no entry has no edges out."""
    ahead: dict[Hashable, list[object]] = {node: [] for node in graph}
    behind: dict[Hashable, list[object]] = {node: [] for node in graph}
    node_forms = set(map(form_of, graph))
    entries = {node: _labelled(node, entry, node_forms) for node, entry in graph.items()}
    edges = list(_dictionary_edges(entries, weight))
    weighted = any(cost != 1 for _, _, cost in edges)
    for node, other, cost in edges:
        if other not in ahead:
            ahead[other], behind[other] = [], []
        ahead[node].append((other, cost) if weighted else other)
        behind[other].append((node, cost) if weighted else node)
    name = "edges" if weighted else "neighbors"
    functions = {name: ahead.get, "predecessors": behind.get}
    return GraphMoves(ahead, functions, _dictionary_doubt(entries))


def _dictionary_doubt(entries: Entries) -> str | None:
    """What was probably meant, if the listed nodes do not seem to be the dict's keys."""
    if all(other in entries for entry in entries.values() for other, _ in entry):
        return None
    listed = [edge for entry in entries.values() for edge in entry]
    stray = next(other for other, _ in listed if other not in entries)
    if not any(other in entries for other, _ in listed):
        cause = (
            f"none of the nodes that the graph lists, such as {quote(stray)}, is one of its keys"
        )
    elif _may_be_swapped(entries):
        cause = f"the graph lists {quote(stray)}, which is not one of its keys, as its costs are"
    else:
        return None
    remedy = "Write nodes as the keys are written, and pairs as (node, cost)"
    meant = "If the graph is right, give each listed node an entry, even an empty one"
    return f"there is no route, but {cause}. {remedy}. {meant}"


def _may_be_swapped(entries: Entries) -> bool:
    """Whether the graph also reads as lists of `(cost, node)` pairs. A bare node has the cost 1."""
    lists = [entry for entry in entries.values() if isinstance(entry, list)]
    costs = [cost for entry in lists for _, cost in entry]
    are_keys = all(exact(cost) is not None and cost in entries for cost in costs)
    return are_keys and any(cost != 1 for cost in costs)


def _dictionary_edges(
    entries: Entries, weight: Weight
) -> Iterator[tuple[Hashable, Hashable, float]]:
    if weight is not None and not callable(weight):
        labels = (label for entry in entries.values() for _, label in entry)
        _require_attribute(weight, (x if isinstance(x, dict) else {weight: x} for x in labels))
    for node, entry in entries.items():
        for other, label in entry:
            cost: object
            if weight is None:
                cost = 1
            elif callable(weight):
                cost = weight(node, other, label)
            else:
                cost = _attribute(label, weight) if isinstance(label, dict) else label
            is_hidden = cost is None and (callable(weight) or isinstance(label, dict))
            if not is_hidden:
                yield node, other, exact_cost(cost, "the graph", node)


def _labelled(node: Hashable, entry: object, node_forms: set[object]) -> Iterable[Edge]:
    """Each neighbour with its cost or attributes. A pair that looks like the nodes is one."""
    if isinstance(entry, Mapping):
        return entry.items()
    if isinstance(entry, str) or not isinstance(entry, Iterable):
        expected = "a dict or a list of its neighbors"
        raise InputError(f"the graph has {quote(entry)} for {quote(node)}, expected {expected}")
    return [_listed_edge(node, item, node_forms) for item in entry]


def _listed_edge(node: Hashable, item: Any, node_forms: set[object]) -> Edge:
    """One item of a node's list. A list, as JSON has in place of a tuple, cannot be a node."""
    has_cost = is_pair(item) and (isinstance(item, list) or form_of(item) not in node_forms)
    other, label = item if has_cost else (item, 1)
    try:
        hash(other)
    except TypeError:
        expected = "a hashable node, or a (node, cost) pair in that order"
        found = f"the graph lists {quote(item)} for {quote(node)}"
        raise InputError(f"{found}, expected {expected}") from None
    return other, label


def _attribute(attributes: dict[object, object], weight: str) -> object:
    """An edge's cost. A multigraph's dict of parallel edges is passed on, to be refused."""
    parallel = attributes and all(isinstance(value, dict) for value in attributes.values())
    return attributes if parallel else attributes.get(weight, 1)


def is_pair(item: object) -> bool:
    """Whether it is two things, of which the second could be a cost or an edge's attributes."""
    if not (isinstance(item, tuple | list) and len(item) == 2):
        return False
    return exact(item[1]) is not None or isinstance(item[1], dict)


def form_of(value: object) -> object:
    """The form of a value: how its tuples nest, and which of their items are numbers."""
    return tuple(map(form_of, value)) if isinstance(value, tuple) else exact(value) is None
