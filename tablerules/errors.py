"""Errors that belong to no stage below."""

from dsl.diagnostics import Error


class ClusterError(Error):
    """A Dask scheduler cannot be reached, or its workers cannot do the work."""
