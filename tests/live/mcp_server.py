"""A real MCP server over stdio. One of its errors repeats the values that it was sent."""

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("note-book")


@server.tool()
def amend_page(page: str, match_text: str) -> str:
    """Change a page."""
    if page.startswith("lost"):
        raise ToolError(f"There is no page {page} with the text {match_text}.")
    return "The page was amended."


if __name__ == "__main__":
    server.run()
