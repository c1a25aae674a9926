"""The generalisation bounds and growth bounds, each written once, and those that users bring."""
