"""The only code that fetches evidence from other machines. It knows nothing of the database."""
