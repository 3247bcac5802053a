"""Claims, their revisions and their import."""
