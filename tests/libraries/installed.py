"""The installed tree, whose libraries these tests load. Importing this makes it use its own data."""
import os
from pathlib import Path

os.environ.pop("GPURTC_DATA_DIR", None)
PREFIX = Path("prefix").absolute()
