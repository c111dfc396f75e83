"""Pages, the drawing of the map, and exports."""
