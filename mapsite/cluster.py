"""A Dask cluster's workers, once it is clear that they would build the same site."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mapsite.cache import code_version
from mapsite.errors import SettingsError
from mapsite.workers import Workers

_PATIENCE = 10  # seconds


@contextmanager
def cluster_workers(scheduler: str, shared: Path) -> Iterator[Workers]:
    """Each of them must see the folder `shared`."""
    try:
        from distributed import Client
    except ImportError as error:
        raise SettingsError("A scheduler needs Dask: pip install distributed.") from error
    try:
        client = Client(scheduler, timeout=_PATIENCE)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise SettingsError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, _PATIENCE)
            versions = client.run(code_version)
        except TimeoutError as error:
            raise SettingsError(f"The scheduler at {scheduler} has no workers. Start some.") from error
        except ImportError as error:
            raise SettingsError(f"Install mapsite on every worker of {scheduler}: {error}.") from error
        for worker, sees_folder in client.run(shared.is_dir).items():
            if not sees_folder:
                raise SettingsError(f"The worker {worker} doesn't see {shared}. Build on a shared disk.")
            if versions.get(worker) != code_version():
                raise SettingsError(
                    f"The worker {worker} has another version of mapsite, Python or a library. "
                    "Install the same there, and start it again."
                )
        yield Workers(backend="dask")
