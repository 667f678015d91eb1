"""Makes calls with the official Python client. Takes a URL, a mode and the calls as JSON; the key is in KEY."""

import asyncio
import json
import os
import sys

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


async def main(url: str, mode: str, calls: str) -> None:
    headers = {"Authorization": f"Bearer {os.environ['KEY']}"}
    async with httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http:
        async with Client(streamable_http_client(url, http_client=http), mode=mode) as client:
            tools = [tool.name for tool in (await client.list_tools()).tools]
            results = [await client.call_tool(name, arguments) for name, arguments in json.loads(calls)]
            texts = [("error: " if result.is_error else "") + result.content[0].text for result in results]
            print(json.dumps({"version": client.protocol_version, "tools": tools, "texts": texts}))


asyncio.run(main(*sys.argv[1:]))
