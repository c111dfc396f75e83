"""The map: shelves, sections, labels and similar documents."""
