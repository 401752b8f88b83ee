"""One seat's View in, plain data out."""
