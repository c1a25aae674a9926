"""A step with its context, to a verdict. This part runs in the workers."""
