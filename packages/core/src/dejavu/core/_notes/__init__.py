"""Notes: invited, read from a call, held against what the session ran, and kept while they are true."""
