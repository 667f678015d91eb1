"""Starts mcp-server-fetch with its pure-Python page reader."""

import readabilipy.simple_json
from mcp_server_fetch import main

# Wherever it finds Node.js, readabilipy runs `npm install`, which would fetch code that no lock covers.
readabilipy.simple_json.have_node = lambda: False

main()
