import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "npm install zod",
        "npm error code EUNSUPPORTEDPROTOCOL",
        "pnpm add zod",
        {
            "npm i --save-dev a b": "pnpm add -D a b",
            "npm ci": "pnpm install --frozen-lockfile",
            "npm install": "pnpm install",
            "npm install -g a": None,
            "npm install --force": "",
            "npm view a": None,
            "npm test": None,
        },
        ["pnpm-lock.yaml"],
    ),
    (
        "pip install httpx",
        "error: externally-managed-environment",
        "uv add httpx",
        {"pip install rich": "uv add rich"},
        ["uv.lock"],
    ),
    ("npm run build", "npm error code EBADDEVENGINES", "yarn build", {"npm test": "yarn run test"}, ["yarn.lock"]),
]
NOT_FIXES = [
    ("npm install zod", "npm error code ERESOLVE", "yarn add zod"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "package-manager", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
