"""Is a question a good one? Features, the classifier, and how it is trained."""
