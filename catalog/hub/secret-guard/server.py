"""Refuses calls that hold an evident credential. It catches accidents, not a value that was disguised on purpose."""

import re
from collections.abc import Iterator
from urllib.parse import unquote_plus

from mcp_stdio import Json, Server

# Every repetition has a bound, so that a long argument cannot make the hook miss its deadline.
CREDENTIALS = {
    "a private key": re.compile(r"-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"),
    "an AWS access key id": re.compile(r"(?<![A-Z0-9])(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Z0-9])"),
    "a GitHub token": re.compile(r"gh[pousr]_[A-Za-z0-9]{36}|github_pat_[A-Za-z0-9_]{22}"),
    "a Slack token": re.compile(r"(?:xox[abeprs]|xapp)-[0-9][A-Za-z0-9-]{10}"),
    "an OpenRouter key": re.compile(r"sk-or-v[0-9]-[A-Za-z0-9]{32}"),
    "an OpenAI-style key": re.compile(r"\bsk-(?:[A-Za-z0-9]{32}|(?:proj|svcacct|admin|ant)-[A-Za-z0-9_-]{32})"),
    "a Countersign token": re.compile(r"csign_[a-z0-9]{32}"),
}

server = Server("secret-guard", "1.0.0")


@server.tool(
    "check",
    "Decides whether a call may go ahead: refuses it if its arguments hold an evident credential.",
    {
        "function": {"type": "string", "description": "The function that is about to be called"},
        "args": {"type": "object", "description": "The call's arguments"},
        "caller": {"description": "Who makes the call"},
        "origin": {"description": "Where the call comes from"},
    },
    required=["args"],
    annotations={"readOnlyHint": True, "openWorldHint": False},
)
def check(args: Json, **_context: object) -> Json:
    # Decoded, because a credential inside a URL is percent-encoded.
    text = unquote_plus("\n".join(strings(args)))
    if kinds := [kind for kind, pattern in CREDENTIALS.items() if pattern.search(text)]:
        return {"decision": "refuse", "reason": f"The arguments hold what looks like {' and '.join(kinds)}."}
    return {"decision": "allow", "reason": "The arguments hold no evident credential."}


def strings(value: object) -> Iterator[str]:
    """Every string at any depth, keys included."""
    pending = [value]
    while pending:
        match pending.pop():
            case str(text):
                yield text
            case list(items):
                pending.extend(items)
            case dict(entries):
                pending.extend([*entries, *entries.values()])


if __name__ == "__main__":
    server.run()
