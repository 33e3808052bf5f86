"""What every notation is lowered to: values, and how each is read from nodes."""
