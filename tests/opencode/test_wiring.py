"""What the installer and `doctor` say, beside each version of OpenCode."""

import pytest

from tests.wired import USER_FILES, posix_only, put

pytestmark = posix_only

VERSION_1, VERSION_2 = "1.19.5", "opencode v2.2.5"
CONFIG = ".config/opencode/opencode.jsonc"


@pytest.fixture
def sandbox(sandbox, monkeypatch):
    """With a folder on PATH for the host. That a hook answers is not at issue here, and takes long to try."""
    sandbox.env["PATH"] = f"{sandbox.root / 'bin'}:{sandbox.env['PATH']}"
    monkeypatch.setattr("dejavu.core._install.inspect.answers", lambda *_, **__: True)
    return sandbox


def add_opencode(sandbox, version, name="opencode"):
    put(sandbox.root / "bin" / name, f"#!/bin/sh\necho '{version}'\n").chmod(0o755)


def said(cli, *words, **options):
    return " ".join(cli(*words, **options).stdout.split())


def test_a_bridge_saved_with_a_bom_and_crlf_is_whole_and_one_cut_short_is_not(sandbox, cli):
    add_opencode(sandbox, VERSION_2)
    assert "Installed. The hook answers." in said(cli, "install", "opencode")
    path = sandbox.home / USER_FILES["opencode"]
    text = path.read_text(encoding="utf-8")
    put(path, "\ufeff" + text.replace("\n", "\r\n"))
    cli("doctor")
    put(path, text[:2000])
    assert "is not as this release writes it" in said(cli, "doctor", code=1)


@pytest.mark.parametrize(
    ("version", "config", "to_do"),
    [
        ("opencode v3.0.0", "{}", "OpenCode 3 may not load it"),
        (VERSION_2, '\ufeff{"plugins": ["-dejavu"], // off\r\n}', 'Remove "-dejavu" from "plugins"'),
    ],
)
def test_the_installer_says_when_the_host_would_not_run_the_hook(sandbox, cli, version, config, to_do):
    add_opencode(sandbox, version)
    put(sandbox.home / CONFIG, config)
    report = said(cli, "install", "opencode")
    assert "will not run it yet" in report
    assert to_do in report
    assert "also installed as a plugin" not in report


def test_the_package_is_found_in_version_2s_settings(sandbox, cli):
    put(sandbox.home / CONFIG, '{"plugins": [{"package": "/src/packages/opencode/plugin"}]}')
    assert "also installed as a plugin" in said(cli, "install", "opencode")
