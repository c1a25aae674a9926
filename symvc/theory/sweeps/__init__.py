"""Many answers at once, as tables and plots."""
