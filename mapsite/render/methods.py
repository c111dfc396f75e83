"""The page that says how a collection's part of the site was made."""

from pathlib import Path

from mapsite.classifiers.records import Verification
from mapsite.render.estimates import headings, rounded_down
from mapsite.render.wing import Wing
from mapsite.settings import Settings


def _trials(wing: Wing) -> list[tuple[str, Verification]]:
    """Each task that was tried, whether or not it earned a place."""
    names = headings(wing.frame.language)
    return [
        (names[task], own._replace(trial=own.trial._replace(right=rounded_down(own.trial.right))))
        for task, own in wing.estimates.verifications.items()
    ]


def write_methods(folder: Path, wing: Wing, settings: Settings) -> None:
    entries = wing.collection.entries
    cited = [authority for own in wing.register.cited for authority in own]
    wing.write(
        folder,
        f"{wing.frame.about}/methods.html",
        "methods.html",
        atlas=wing.atlas,
        settings=settings,
        first_date=min((entry.card.date for entry in entries if entry.card.date), default=None),
        with_outcome=sum(entry.ruling.outcome is not None for entry in entries),
        with_sentence=sum(bool(entry.ruling.sentences) for entry in entries),
        citations=len(cited),
        linked=sum(authority is not None and authority.document is not None for authority in cited),
        trials=_trials(wing),
        data_files=sorted(path.name for path in (folder / "data").iterdir()),
    )
