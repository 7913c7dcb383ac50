"""What an error or a warning means, by the cases that gave the same."""
