"""Retraining a project's models: as a job, behind a held-out gate."""
