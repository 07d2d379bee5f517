"""The part of a traced search's tree that a picture has room for, and what befell each node."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from leaper.model.trace import FRONTIER_LENGTH, Node, Step, Trace

Fate = Literal["waiting", "expand", "cut", "meet", "goal", "dropped"]
"""The kind of event that a node had, or else that it waits, or was dropped for a better way."""


@dataclass(eq=False)
class TreeNode:
    """A node as it is drawn. `history` pairs each step at which it changed with its new fate.

    `order` counts the expansions from 1. A node is `on_path` if the solution passes through it.
    """

    index: int
    node: Node
    h: float | None
    history: list[tuple[int, Fate]]
    children: list["TreeNode"] = field(default_factory=list)
    order: int | None = None
    on_path: bool = False

    @property
    def fate(self) -> Fate:
        """What has become of it by the last step."""
        return self.history[-1][1]


class SearchTree:
    """The first `steps` of a trace, for as long as they need no more than `most` nodes.

    `roots` are grouped by the step at which their round began and by their side, since IDA* and a
    beam start again, and a bidirectional search grows two trees. `is_whole` says that nothing is
    left out.
    """

    def __init__(self, trace: Trace, most: int) -> None:
        self.trace = trace
        self.nodes: dict[Node, TreeNode] = {}
        self.roots: dict[tuple[int, int], list[TreeNode]] = {}
        self.steps: list[Step] = []
        self.expansions = 0
        self._round = 0
        self._round_nodes: list[TreeNode] = []
        is_clipped = False
        for step in trace.steps:
            if len(self.nodes) + len(self._new_nodes(step)) > most:
                if self.expansions:
                    break
                is_clipped = True  # Even the first expansion has too many children.
            self._take(step, most)
        is_cut_short = trace.truncated or len(self.steps) < trace.recorded
        self.is_whole = not (is_clipped or is_cut_short)
        self._mark_path()

    def _new_nodes(self, step: Step) -> list[Node]:
        met = [*filter(None, [step.node]), *step.children, *step.frontier]
        return [node for node in dict.fromkeys(met) if node not in self.nodes]

    def _take(self, step: Step, most: int) -> None:
        now = len(self.steps)
        self.steps.append(step)
        kind = step.event.kind
        if kind == "bound":
            self._round = now
            self._round_nodes = []
        for node in self._new_nodes(step)[: most - len(self.nodes)]:
            self._add(node, now)
        if kind != "bound" and step.node and (drawn := self.nodes.get(step.node)):
            drawn.history.append((now, kind))
            if kind == "expand":
                self.expansions += 1
                drawn.order = self.expansions
        if kind == "expand":
            for each in self._outdated(step):
                each.history.append((now, "dropped"))

    def _add(self, node: Node, now: int) -> None:
        h = self.trace.h(node.state, node.side)
        drawn = self.nodes[node] = TreeNode(len(self.nodes), node, h, [(now, "waiting")])
        self._round_nodes.append(drawn)
        if node.parent:
            self.nodes[node.parent].children.append(drawn)
        else:
            self.roots.setdefault((self._round, node.side), []).append(drawn)

    def _outdated(self, step: Step) -> Iterable[TreeNode]:
        """The waiting nodes that the search will now never take, as it has another way there."""
        touched = [*filter(None, [step.node]), *step.children]
        for each in self._round_nodes:
            node = each.node
            if each.fate != "waiting" or node.side != step.event.side or node in step.frontier:
                continue
            rivals = [other for other in touched if other is not node and other.state == node.state]
            if self.trace.stack:  # IDA* keeps every way, which only its frontier shows.
                is_outdated = bool(rivals) and len(step.frontier) < FRONTIER_LENGTH
            else:
                is_outdated = any(other.g < node.g or other is step.node for other in rivals)
            if is_outdated and node not in step.children:
                yield each

    def _mark_path(self) -> None:
        goals = [step for step in self.steps if step.event.kind == "goal"]
        if not goals:
            return
        ends = [goals[-1].node] if goals[-1].node else _meeting(self.steps, self.nodes)
        for end in ends:
            node: Node | None = end
            while node in self.nodes:
                assert node
                self.nodes[node].on_path = True
                node = node.parent


def _meeting(steps: Sequence[Step], nodes: Iterable[Node]) -> list[Node]:
    """The two nodes, one on each side, at which a bidirectional search last met."""
    met = [step.node for step in steps if step.event.kind == "meet" and step.node][-1]
    twins = [node for node in nodes if node.side != met.side and node.state == met.state]
    return [met, *sorted(twins, key=lambda node: node.g)[:1]]
