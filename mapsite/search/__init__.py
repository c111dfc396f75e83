"""The search index: positions, document lists and texts, in shards that scripts load."""
