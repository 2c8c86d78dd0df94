"""The buttons that open a figure's explanation, on any page."""

from markupsafe import Markup, escape

from tickerbrief.domain.document import Explanation, Row


class Buttons:
    """A template asks this for each figure, and ends its page with `data` for the script that opens them."""

    def __init__(self, source: str = "") -> None:
        self._source = source  # of each explanation that names none
        self._rows: dict[Row, int] = {}
        self._figures: dict[tuple[int, ...], int] = {}

    def explained(self, text: str, explanation: Explanation | None, style: str = "") -> Markup:
        """Return the text as a button, or as it is if there is no figure or no explanation."""
        return (
            Markup(self._html(escape(text), explanation, style))
            if explanation and text not in ("", "–")
            else escape(text)
        )

    @property
    def data(self) -> dict[str, object]:
        """Return each distinct row once, and each figure as the places of its rows. Its first is its formula."""
        return {"rows": list(self._rows), "figures": list(self._figures)}

    def _html(self, html: str, explanation: Explanation, style: str) -> str:
        source = ("Source", explanation.source or self._source)
        known, rows = self._rows, ((explanation.label, explanation.formula), *explanation.inputs, source)
        place = self._figures.setdefault(tuple([known.setdefault(row, len(known)) for row in rows]), len(self._figures))
        return (
            f'<button value="{place}" class="{style}">{html}</button>'
            if style
            else f'<button value="{place}">{html}</button>'
        )
