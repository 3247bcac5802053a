"""Whole texts, and the claims that are marked in them."""
