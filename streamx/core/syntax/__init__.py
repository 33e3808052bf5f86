"""The HTML tokenizer: UTF-8 bytes in, tokens out."""
