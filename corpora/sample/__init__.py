"""The fictional sample, shipped as `mapsite.sample`."""
