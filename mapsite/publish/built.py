"""A site that has been built, and which of the files in its folder are mapsite's."""

from pathlib import Path, PurePosixPath

from mapsite.document import SITE_MARKER
from mapsite.errors import OutputError


def no_site(folder: Path) -> OutputError:
    return OutputError(f"No site in {folder}. Build one with `mapsite build SOURCE` or `mapsite demo`.")


def _listed(site: Path) -> list[str]:
    try:
        names = (site / SITE_MARKER).read_text("utf-8").splitlines()
    except (OSError, UnicodeError) as error:
        raise no_site(site) from error
    if "index.html" not in names:
        raise no_site(site)
    return sorted({*names, SITE_MARKER})


def own_files(site: Path) -> list[str]:
    """Their paths from the site's root, in order. Each is there, and leads nowhere else."""
    names, root = _listed(site), site.resolve()
    for name in names:
        path = (root / name).resolve()
        if not (path.is_file() and path.is_relative_to(root) and path == root / name):
            raise OutputError(f"{site / name} is missing, or is not the site's own. Build the site again.")
    return names


def other_files(site: Path) -> list[str]:
    """What somebody added, such as `.git`. A folder stands for all that is in it."""
    own = set(map(PurePosixPath, _listed(site)))
    folders = {folder for path in own for folder in path.parents}
    found = (folder / child.name for folder in folders for child in (site / folder).glob("*"))
    return sorted(str(path) for path in found if path not in own and path not in folders)
