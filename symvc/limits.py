"""Limits on input. Each is far above what authors bring, and past it symvc refuses at once."""

NUMBER_BITS = 1 << 22  # of an exact number; larger ones are enclosed in balls
WORKER_BYTES = 1 << 30  # of the address space of one worker process
POLYNOMIAL_DEGREE = 1000  # a higher power is not multiplied out
POLYNOMIAL_TERMS = 20_000  # of a polynomial that is multiplied out
SUM_TERMS = 2_000_000  # of the sums and products in a closed formula that is evaluated term by term
