"""From labels to datasets: resolving, splitting, describing and keeping them."""
