"""Carry a FEVER-format dataset into another language (Ullrich 2021, section 3.2)."""
