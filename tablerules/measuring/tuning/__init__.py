"""Search options and cards' numbers for the setting that comes closest to an aim."""
