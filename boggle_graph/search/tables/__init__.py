"""Many matches at once, held in arrays."""
