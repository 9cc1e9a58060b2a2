"""Games that are watched, and then played on from chosen moments with a choice forced."""
