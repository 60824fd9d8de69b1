"""The hook through which boards and results show themselves in a notebook."""

from importlib import import_module


class Displayed:
    """Something that `satpuzzle.draw` can draw."""

    def _repr_svg_(self) -> str | None:
        # Drawing is a later stage and slow to import, so it is looked up only when a notebook asks.
        svg: str | None = import_module("satpuzzle.render.api").notebook_svg(self)
        return svg


def summary(maker: str, thing: object) -> str:
    """The HTML that a function of `render.summaries` gives."""
    html: str = getattr(import_module("satpuzzle.render.summaries"), maker)(thing)
    return html
