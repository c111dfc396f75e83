"""The MkDocs plugin. A library's files join the site as they are, without passing through Markdown."""

from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel

from mapsite.document import SITE_MARKER, Severity
from mapsite.errors import MapsiteError
from mapsite.publish.built import own_files
from mapsite.report import Report

_log = get_plugin_logger("mapsite")


class LibraryConfig(base.Config):  # type: ignore[no-untyped-call]
    source = config_options.Type(str, default="mapsite.toml")
    path = config_options.Type(str, default="library")


def _tell(report: Report) -> None:
    for notice in report.notices:
        # Only a warning stops `mkdocs build --strict`, as only a skipped file stops mapsite's own.
        say = {Severity.SKIPPED: _log.warning, Severity.ADVICE: _log.info}.get(notice.severity, _log.debug)
        say(f"{notice.severity}: {notice.place}: {notice.reason}")
    _log.info(f"{report.documents:,} documents on {report.shelves:,} shelves")


class LibraryPlugin(BasePlugin[LibraryConfig]):  # type: ignore[no-untyped-call]
    supports_multiple_instances = True
    _scratch: TemporaryDirectory[str] | None = None

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        path = self._free_path(files)
        source = Path(config.config_file_path or "mkdocs.yml").parent / self.config.source
        if source.resolve().is_relative_to(Path(config.docs_dir).resolve()):
            raise PluginError(
                f"mapsite: MkDocs would publish {source} as it is, unmasked. Move it out of `docs_dir`."
            )
        try:
            site = source if (source / SITE_MARKER).is_file() else self._build(source, path, config)
            names = own_files(site)
        except MapsiteError as error:
            raise PluginError(f"mapsite: {error}") from error
        for name in names:
            if not name.startswith("."):
                file = File.generated(config, f"{path}/{name}", abs_src_path=str(site / name))
                file.inclusion = InclusionLevel.NOT_IN_NAV
                file.url = quote(file.dest_uri)  # with its index.html, so that it works from a disk too
                files.append(file)
        return files

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._clean_up()

    def on_build_error(self, *, error: Exception) -> None:
        self._clean_up()

    def _free_path(self, files: Files) -> PurePosixPath:
        path = PurePosixPath(self.config.path.replace("\\", "/").strip("/"))
        if not path.parts or ".." in path.parts or ":" in path.parts[0]:
            raise PluginError('mapsite: `path` must name a folder within the site, such as "library".')
        for file in files:
            if file.dest_uri.startswith(f"{path}/"):
                raise PluginError(f"mapsite: {file.src_uri} is in {path}/ already. Choose another `path`.")
        return path

    def _build(self, source: Path, path: PurePosixPath, config: MkDocsConfig) -> Path:
        from mapsite.pipeline import build

        self._scratch = TemporaryDirectory(prefix="mapsite-")
        site = Path(self._scratch.name, "site")
        address = f"{config.site_url.rstrip('/')}/{quote(str(path))}/" if config.site_url else ""
        _tell(build(source, site, address=address, cache=False))
        return site

    def _clean_up(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
