"""What any app may need and none owns. Importing it makes the old names importable."""

from core.deprecation import install_old_names

install_old_names()
