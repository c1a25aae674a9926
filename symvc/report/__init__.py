"""What checking found, as plain data that can be pickled, printed and typeset."""
