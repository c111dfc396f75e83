"""Mistakes that a user can put right. Each message names the file, the place and the way out."""


class MapsiteError(Exception):
    """Shown as one message, without a traceback."""


class SettingsError(MapsiteError):
    """mapsite.toml or the saved map can't be used."""


class SourceError(MapsiteError):
    """A source is missing or holds nothing to publish."""


class OutputError(MapsiteError):
    """The site can't be written or served where it was asked for."""


class UnreadableError(MapsiteError):
    """One file or record can't be read. It is reported, and the rest builds."""


class ModelError(MapsiteError):
    """A classifier can't be trained on these labels, or a model or rule file can't be used."""
