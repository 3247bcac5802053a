"""What every labelling task shares: assignment, labels, resolution, adjudication and agreement."""
