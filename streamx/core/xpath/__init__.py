"""XPath 1.0, evaluated on the records: https://www.w3.org/TR/1999/REC-xpath-19991116/"""
