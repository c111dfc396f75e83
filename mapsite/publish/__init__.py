"""Ways to get a built site to its readers."""
