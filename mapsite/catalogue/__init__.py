"""A build's documents: cards in memory, texts and words on disk."""
