"""Checked before: reviewed claims and published fact-checks that say the same as a new claim."""
