"""`trace` on the host: the runs that it takes, and from their findings the causes and their reproductions."""
