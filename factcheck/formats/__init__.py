"""Users' files in, datasets out. No Django."""
