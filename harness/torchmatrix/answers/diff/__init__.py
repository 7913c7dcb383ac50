"""What changes between two releases, builds, devices or runs."""
