"""Ways to prove a goal. Each returns a theorem that states exactly the goal, or None, or raises Stuck."""
