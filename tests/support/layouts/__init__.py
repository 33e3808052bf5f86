"""Generated sites whose records are known, and the score of rules that are learnt on them."""
