"""Values that draw themselves in a notebook."""


class Drawn:
    __slots__ = ()

    def _repr_html_(self) -> str | None:
        from gin_widgets.panels.html.values import value_html

        return value_html(self)
