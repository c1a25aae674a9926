"""What each step may take for granted, from the prose and the formulas around it."""
