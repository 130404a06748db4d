"""A real MCP server over stdio."""

from mcp.server import MCPServer

server = MCPServer("note-book")


@server.tool()
def amend_page(page: str, match_text: str) -> str:
    """Change a page."""
    return "The page was amended."


if __name__ == "__main__":
    server.run()
