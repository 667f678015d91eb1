"""An example to start from."""

from mcp_stdio import Json, Server

server = Server("main", "0.1.0")


@server.tool(
    "greet",
    "Greets someone by name.",
    {"name": {"type": "string", "description": "Whom to greet"}},
    required=["name"],
    # Countersign reads these to tell what kind of function this is, so keep them true.
    annotations={"readOnlyHint": True, "openWorldHint": False},
)
def greet(name: str) -> Json:
    return {"greeting": f"Hello, {name}!"}


if __name__ == "__main__":
    server.run()
