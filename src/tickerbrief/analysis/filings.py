"""SEC filings in plain words, ranked by how much they matter."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tickerbrief.domain.digest import Line
from tickerbrief.domain.figures import count
from tickerbrief.domain.news import Filing, Weight

# Most serious first.
_ITEMS: dict[str, tuple[Weight, str]] = {
    "1.03": ("serious", "bankruptcy or receivership"),
    "4.02": ("serious", "past accounts can no longer be relied on"),
    "5.01": ("serious", "change of control"),
    "3.01": ("serious", "delisting notice or change of listing"),
    "2.04": ("serious", "debt made due early"),
    "1.05": ("serious", "material cybersecurity incident"),
    "2.06": ("serious", "material write-down of assets"),
    "4.01": ("serious", "change of auditor"),
    "2.02": ("notable", "results"),
    "2.01": ("notable", "acquisition or sale completed"),
    "5.02": ("notable", "change of officer or director, or of their pay"),
    "2.05": ("notable", "restructuring costs"),
    "1.01": ("notable", "major agreement made"),
    "1.02": ("notable", "major agreement ended"),
    "2.03": ("notable", "new debt"),
    "3.02": ("notable", "unregistered sale of shares"),
    "3.03": ("notable", "change to shareholders' rights"),
    "5.06": ("notable", "no longer a shell company"),
    "5.07": ("routine", "results of a shareholder vote"),
    "5.03": ("routine", "change of bylaws or fiscal year"),
    "5.04": ("routine", "pause of trading in employee plans"),
    "5.05": ("routine", "change to the code of ethics"),
    "5.08": ("routine", "deadline for nominating directors"),
    "1.04": ("routine", "mine safety notice"),
    "7.01": ("routine", "statement to investors"),
    "8.01": ("routine", "other events"),
    "9.01": ("routine", "exhibits"),
}
_FORMS: dict[str, tuple[Weight, str]] = {
    "8-K": ("routine", "current report"),
    "10-K": ("notable", "annual report"),
    "20-F": ("notable", "annual report of a foreign company"),
    "10-Q": ("notable", "quarterly report"),
    "13D": ("notable", "large stake, held by someone who may seek influence"),
    "6-K": ("routine", "report of a foreign company"),
    "DEF 14A": ("routine", "proxy statement for a shareholder vote"),
    "13G": ("routine", "large passive stake"),
    "13F": ("routine", "its quarterly list of investments"),
    "4": ("routine", "insider transaction"),
}
_RANKED = [*_ITEMS.values(), *_FORMS.values()]
_WEIGHTS = ("serious", "notable", "routine")


def base_form(form: str) -> str | None:
    """Return "13G" for "SCHEDULE 13G/A" or "SC 13G", and so on; None for a form that the reader is not told of."""
    base = form.removesuffix("/A").removeprefix("SCHEDULE ").removeprefix("SC ").removesuffix("-HR")
    return base if base in _FORMS else None


def describe(filings: Sequence[Filing], seen: Collection[str]) -> tuple[Filing, ...]:
    """Return the filings most serious first, then newest. One is new until its accession number is in `seen`."""
    ranked = []
    for filing in {filing.accession: filing for filing in filings}.values():
        if not (form := base_form(filing.form)):
            continue
        # Exhibits come with nearly every 8-K and say nothing.
        meanings = [meaning for item, meaning in _ITEMS.items() if item in filing.items and item != "9.01"]
        meanings = meanings or [_FORMS[form]]
        weight = meanings[0][0]
        label = ("Form 4" if form == "4" else form) + (" (amended)" if filing.form.endswith("/A") else "")
        text = f"{label}: {'; '.join(words for _, words in meanings)}"
        order = (_WEIGHTS.index(weight), form == "4", -filing.filed.toordinal(), _RANKED.index(meanings[0]))
        ranked.append((order, replace(filing, text=text, weight=weight, new=filing.accession not in seen)))
    return tuple(filing for _, filing in sorted(ranked, key=lambda pair: pair[0]))


def form4_line(filings: Sequence[Filing]) -> Line | None:
    """Return the new Form 4s, linked to the latest. The caller fills in the line's symbol."""
    forms = [filing for filing in filings if filing.new and base_form(filing.form) == "4"]
    if not forms:
        return None
    latest = max(forms, key=lambda filing: filing.filed)
    return Line("", f"{count(len(forms), 'insider transaction report')} (Form 4)", latest.url, latest.filed)
