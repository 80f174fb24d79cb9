import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from data import files


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\nas\games\my #1.db", "file:////nas/games/my%20%231.db"), (r"C:\games\a.db", "file:///C:/games/a.db")],
)
def test_a_windows_path_makes_a_uri_with_no_host(path, uri):
    assert files.uri(PureWindowsPath(path)) == uri


def test_sqlite_opens_the_uri_of_a_share(tmp_path):
    """Outside Windows, //tmp/x is /tmp/x."""
    share = PureWindowsPath("//" + (tmp_path / "a.db").as_posix().lstrip("/"))
    with closing(sqlite3.connect(files.uri(share), uri=True)) as connection:
        connection.execute("CREATE TABLE t (c)")
    assert (tmp_path / "a.db").exists()
