"""Measuring the pipeline on claims whose truth is known."""
