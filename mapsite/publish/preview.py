"""A built site, served to this computer alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from mapsite.errors import OutputError
from mapsite.publish.built import no_site

_USUAL_PORT = 8000


def preview_server(folder: Path, port: int | None = None) -> ThreadingHTTPServer:
    if not (folder / "index.html").is_file():
        raise no_site(folder)
    handler = partial(SimpleHTTPRequestHandler, directory=str(folder.absolute()))
    try:
        return ThreadingHTTPServer(("127.0.0.1", _USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is None:
            return preview_server(folder, 0)
        raise OutputError(f"Can't use port {port}: {error.strerror}. Choose another with --port.") from error
