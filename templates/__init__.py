"""Pages, styles and translations, shipped as `mapsite.templates`."""
