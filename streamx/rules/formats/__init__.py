"""Converting extracted text to numbers, dates, URLs and JSON values."""
