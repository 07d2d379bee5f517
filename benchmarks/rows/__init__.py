"""Every benchmark by name: each public generator in this package, which yields rows."""

from importlib import import_module
from inspect import getmembers, isgeneratorfunction
from pkgutil import iter_modules

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]

BENCHMARKS = {
    name.replace("_", "-"): run
    for module in _MODULES
    for name, run in getmembers(module, isgeneratorfunction)
    if run.__module__ == module.__name__ and not name.startswith("_")
}
