"""Each host's payloads, made from captured ones, and the only answers that it accepts."""

from tests.contract.hosts.claude import Claude
from tests.contract.hosts.codex import Codex
from tests.contract.hosts.copilot import Copilot
from tests.contract.hosts.crush import Crush
from tests.contract.hosts.cursor import Cursor
from tests.contract.hosts.gemini import Gemini
from tests.contract.hosts.opencode import OpenCode

AGENTS = {agent.name: agent for agent in (Claude, Codex, Copilot, Crush, Cursor, Gemini, OpenCode)}
