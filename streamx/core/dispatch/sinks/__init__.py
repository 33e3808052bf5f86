"""What a call does with the nodes that the cursor brings it. Each call has one sink."""
