"""What every test runs under."""

import signal
import sqlite3  # noqa: F401  # Conda's must load its libstdc++ before a wheel loads another.

# A shell starts a background job with Ctrl-C ignored, and the tested commands would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
