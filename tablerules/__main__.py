"""The `rules` command, which is also `python -m tablerules`."""

from cli.main import main

__all__ = ["main"]

if __name__ == "__main__":
    main()
