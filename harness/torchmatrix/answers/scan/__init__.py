"""What some code uses of torch, read from its source. The code is never run."""
