"""IDA* within one bound, in the plain tier and with a compiled expander, to compare the two."""

from math import inf
from random import Random

from leaper.jit.interface import EXHAUSTED, EXPANDED, FULL, GENERATED, PAUSED
from leaper.kernels.idastar.worker import Worker
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.subtrees import RemainingWork, Subtrees
from leaper.search.idastar import idastar


def new_context():
    return Context.under(Limits(workers=1))


def made(recipe):
    return new_context().finish(recipe.make(*recipe.preparation))


def compiled(family, expansion, bound, quotas=(2**40,)):
    """A worker that has searched in full blocks, with a pause after each random quota of nodes."""
    worker, random = Worker(family.kernel_space(new_context().budget), expansion, bound), Random(0)
    worker.enter([family.problem.start], effort=10**9)
    while worker.outcome in (PAUSED, FULL):
        if worker.outcome == FULL:
            worker.grow()
        worker.advance(random.choice(quotas))
    return worker


def counts(worker):
    return worker.scratch.tally[EXPANDED], worker.scratch.tally[GENERATED]


def assert_same_search(family, heuristic, expansion, bound):
    """Both tiers find the same path, which is returned, or else count and cut the same nodes."""
    context, work = new_context(), Subtrees(bound, inf, [[family.problem.start]])
    remaining = RemainingWork(work, last=True)
    remaining.show = family.show
    path = context.finish(idastar(family.space, context, heuristic.plain(), remaining))
    for quotas in [2**40], [1, 7, 15, 16, 17, 100]:
        worker = compiled(family, expansion, bound, quotas)
        if path:
            assert worker.path() == list(map(family.show, path))
        else:
            assert (worker.outcome, worker.least_cut) == (EXHAUSTED, remaining.read().least_cut)
            assert counts(worker) == (context.counters.expanded, context.counters.generated)
    return path
