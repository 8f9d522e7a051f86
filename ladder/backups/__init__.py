"""The whole site in one file, which restores onto either database."""
