"""Filling in the templates. Every value is escaped, so the user's text stays text."""

from functools import cache
from typing import TYPE_CHECKING

from leaper.render.words import censuses, comparisons, results, rules, searches, values

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, **names: object) -> str:
    """The named file of `templates/`, filled in."""
    return _environment().get_template(template).render(names)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("leaper.render"),
        autoescape=True,
        finalize=_finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    modules = (censuses, comparisons, results, rules, searches, values)
    words = {name: word for module in modules for name, word in vars(module).items()}
    environment.globals.update(words=words)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _finalize(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 3):g}"
    is_text = isinstance(value, str) and not hasattr(value, "__html__")
    return values.safe(str(value)) if is_text else value
