"""The verdicts on a document, as data and in each format."""
