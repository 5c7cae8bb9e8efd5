"""What users keep: indexes and models, in one checksummed container without pickle."""
