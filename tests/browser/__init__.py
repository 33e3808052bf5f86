"""streamx beside Chromium's `DOMParser`: `make browser` in full, the tests on a sample."""
