"""Which package brings a module or a program."""

import re

# Those that are not named after what they bring.
_PACKAGES = {
    "yaml": "pyyaml",
    "pil": "pillow",
    "cv2": "opencv-python opencv-python-headless",
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "bs4": "beautifulsoup4",
    "jwt": "pyjwt",
    "attr": "attrs",
    "crypto": "pycryptodome",
    "openssl": "pyopenssl",
    "serial": "pyserial",
    "git": "gitpython",
    "fitz": "pymupdf",
    "psycopg2": "psycopg2-binary",
    "mysqldb": "mysqlclient",
    "rest-framework": "djangorestframework",
    "pkg-resources": "setuptools",
    "xdist": "pytest-xdist",
    "rg": "ripgrep",
    "fd": "fd-find",
    "tsc": "typescript",
    "psql": "postgresql-client libpq",
    "convert": "imagemagick",
    "dot": "graphviz",
    "pdftotext": "poppler poppler-utils",
    "timeout": "coreutils",
    "cargo-clippy": "clippy",
    "cargo-fmt": "rustfmt",
    "nextest": "cargo-nextest",
}


def is_package_of(package: str, missing: str) -> bool:
    """Whether installing `package`, perhaps with a version, brings the module or program that is missing."""
    name = _normal(re.split(r"(?<=.)[@=<>~\[]", package)[0])
    if not missing or not re.fullmatch(r"@?[\w.-]+(?:/[\w.-]+)*", name):
        return False
    wanted = _normal(missing)
    is_go_path = "." in name.partition("/")[0] and "/" in name
    if is_go_path:
        return wanted.startswith(name) or name.rpartition("/")[2] == wanted
    top = "/".join(wanted.split("/")[:2]) if wanted.startswith("@") else re.split(r"[./]", wanted)[0]
    return name in (wanted, top, f"python-{top}", f"python3-{top}", f"cargo-{top}", *_PACKAGES.get(top, "").split())


def _normal(name: str) -> str:
    return name.lower().replace("_", "-")
