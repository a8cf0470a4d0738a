# shellcheck shell=bash
# The official Python client, to check the MCP server against.
export TEST_MCP_PYTHON=$TOOLS/mcp/bin/python
if ! "$TEST_MCP_PYTHON" -c 'import mcp' 2>/dev/null; then
  python3 -m venv "$TOOLS/mcp"
  "$TOOLS/mcp/bin/pip" -q install --disable-pip-version-check mcp==2.4.1
fi
