"""`python load_sqlite.py FOLDER`: make this environment's Python load the SQLite that is installed in FOLDER.

It is done in a `.pth` file, so that it also holds in the processes that tests start from an empty environment.
"""

import subprocess
import sys
import sysconfig
from pathlib import Path

# Python links to these two, which were optional before SQLite 3.36. dejavu uses neither.
MISSING_FUNCTIONS = """
#include <stdlib.h>
void sqlite3_serialize(void) { abort(); }
void sqlite3_deserialize(void) { abort(); }
"""


def main(folder):
    libraries = Path(folder, "lib").absolute()
    stubs = libraries / "libstubs.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-o", stubs, "-x", "c", "-"], input=MISSING_FUNCTIONS.encode(), check=True
    )
    loads = (f"ctypes.CDLL({str(path)!r}, ctypes.RTLD_GLOBAL)" for path in (stubs, libraries / "libsqlite3.so.0"))
    Path(sysconfig.get_path("purelib"), "oldest_sqlite.pth").write_text(f"import ctypes; {'; '.join(loads)}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
