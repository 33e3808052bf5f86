"""How `setup.py` turns the modules that have a `.pxd` into one native library."""
