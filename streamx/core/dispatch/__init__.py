"""Handler sets, and the cursor that offers settled nodes to them."""
