"""Runs of the pipeline, and what journalists decide about them."""
