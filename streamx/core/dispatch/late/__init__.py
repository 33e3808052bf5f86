"""Repairs that come after the window: foreseeing them, or else following them."""
