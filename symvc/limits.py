"""Limits on input. Each is far above what authors bring, and past it symvc refuses at once."""

NUMBER_BITS = 1 << 22  # of an exact number; larger ones are enclosed in balls
WORKER_BYTES = 1 << 30  # of the address space of one worker process
