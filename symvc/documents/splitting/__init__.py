"""A formula as it is laid out, to the chains of relations in it."""
