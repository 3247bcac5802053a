"""From a whole text to claims that stand alone, and from their corrections back to the text."""
