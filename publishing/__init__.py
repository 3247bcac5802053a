"""Explaining a reviewed claim, and giving it a public page."""
