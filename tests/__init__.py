"""A package, because crapssim installs a `tests` of its own that would otherwise hide this one."""
