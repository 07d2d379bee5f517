"""What a search tree shows and leaves out, and each of its steps as a sentence."""

from leaper.family.picture import Picture
from leaper.model.result import Result
from leaper.model.trace import Step
from leaper.render.search_tree import Fate, SearchTree, TreeNode
from leaper.render.words.searches import search_name
from leaper.render.words.values import clip, number, plural

_FATES: dict[Fate, str] = {
    "expand": "expanded",
    "waiting": "in the frontier",
    "dropped": "reached another way",
    "cut": "cut",
    "meet": "the sides meet",
    "goal": "goal",
}


def title(picture: Picture, result: Result) -> str:
    """The search and the problem."""
    return f"{search_name(result)}: {picture.title}"


def short(cost: float) -> str:
    """A cost in few characters: a small whole number in full, and any other to four digits."""
    if abs(cost) < 10**9:
        return str(int(cost)) if cost == int(cost) else f"{float(cost):.4g}"
    return f"{cost:.4g}" if isinstance(cost, float) else number(cost)


def costs(node: TreeNode) -> str:
    """A node's g, and its h if the search has a heuristic."""
    return f"g={short(node.node.g)}" + ("" if node.h is None else f" h={short(node.h)}")


def formula(tree: SearchTree) -> str:
    """What f is in this search."""
    of_g, of_h = tree.trace.weights
    if not tree.trace.estimates:
        return "f = g"
    return f"f = {'g + ' * bool(of_g)}{'' if of_h == 1 else short(of_h)}h"


def reading(picture: Picture, tree: SearchTree) -> str:
    """How to read the tree."""
    if not tree.nodes:
        return "There is no tree: a proof, a table or a limit came before any search."
    estimate = ", and h the estimate of the rest" if tree.trace.estimates else ""
    edges = " Each edge has its move's cost." if picture.weighted else ""
    return f"The discs give the order of expansion. g is the cost so far{estimate}.{edges}"


def left_out(tree: SearchTree, result: Result) -> str:
    """What the tree has no room for. It is empty if that is nothing."""
    if tree.is_whole:
        return ""
    nodes = plural(len(tree.nodes), "node")
    if (more := result.expanded - tree.expansions) <= 0:
        return f"Only the first {nodes} are drawn, and the search generated more."
    drawn = f"{number(tree.expansions)} of {plural(result.expanded, 'expansion')}"
    return f"Only the first {nodes} are drawn, from {drawn}. The other {number(more)} are left out."


def legend(tree: SearchTree, ever: bool = False) -> list[tuple[Fate, str]]:
    """The fates that nodes have at the end or, with `ever`, at any step, and their meanings."""
    histories = (node.history if ever else node.history[-1:] for node in tree.nodes.values())
    shown = {fate for history in histories for _, fate in history}
    return [(fate, meaning) for fate, meaning in _FATES.items() if fate in shown]


def caption(tree: SearchTree, began: int, side: int) -> str:
    """What tells one of several trees from the others."""
    if len(tree.roots) < 2:
        return ""
    if (event := tree.steps[began].event).kind == "bound":
        return f"Bound {short(event.g)}"
    return ("From the start", "From the goal")[side]


def sentence(picture: Picture, tree: SearchTree, step: Step) -> str:
    """What happens in a step."""
    event = step.event
    if event.kind == "bound":
        return f"A round begins, with the bound {short(event.g)}."
    has_board = picture.diagram(event.state) is not None
    name = f"this {picture.noun}" if has_board else clip(picture.state_name(event.state), 60)
    if event.kind == "goal":
        return f"The goal is reached, at a cost of {short(event.g)}."
    if event.kind == "meet":
        return f"The two sides meet at {name}."
    f = short(tree.trace.f(event.g, event.h))
    if event.kind == "cut":
        why = "passes the bound" if tree.trace.stack else "is not among the best"
        return f"Cut {name}, since f = {f} {why}."
    backwards = " backwards" * event.side
    children = plural(len(step.children), "node") if step.children else "nothing new"
    return f"Expand {name}{backwards}, at f = {f}. That adds {children}."
