"""Where the optional folder of outside test material is."""

import os
from pathlib import Path

SHARED = Path(os.environ.get("STREAMX_SHARED") or Path(__file__).resolve().parents[2] / "shared")
