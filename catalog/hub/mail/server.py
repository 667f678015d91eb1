"""Sends plain-text email over SMTP."""

import os
import re
import smtplib
import ssl
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import Any

from mcp_stdio import Json, Server

TIMEOUT_SECONDS = 20

# Narrower than RFC 5322, so that a rule, a person who approves and the mail server all read the same recipients:
# no comments, groups, quoted local parts or routes (% and !), and no name that passes for an address.
ATOM = r"[A-Za-z0-9#$&'*+/=^_`{|}~-]+"
ADDRESS = rf"{ATOM}(?:\.{ATOM})*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*"
NAME = r'"[^"\\<>@]*" *|[^"\\<>@,;:()\[\]]*'
MAILBOX = re.compile(rf"(?P<bare>{ADDRESS})|(?P<name>{NAME})<(?P<address>{ADDRESS})>")
ENTRY = re.compile(r'(?:"[^"]*"|[^,])+')
# Line breaks and other controls, and the encoded words that could hide them.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]|=\?[^?]*\?[BbQq]\?")

server = Server("mail", "1.0.0")


def recipients_schema(description: str) -> Json:
    return {
        "description": f"{description}: a list, or one string with commas. Each is an address or Name <address>.",
        "anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}],
    }


@server.tool(
    "send",
    "Sends a plain-text email.",
    {
        "to": recipients_schema("The recipients"),
        "cc": recipients_schema("Who gets a copy"),
        "bcc": recipients_schema("Who gets a hidden copy"),
        "subject": {"type": "string", "description": "The subject, on one line"},
        "body": {"type": "string", "description": "The text of the message"},
    },
    required=["to"],
    annotations={"readOnlyHint": False, "destructiveHint": False, "idempotentHint": False, "openWorldHint": True},
)
def send(to: object, cc: object = "", bcc: object = "", subject: str = "", body: str = "") -> Json:
    sender = mailbox("The connection's sender", os.environ["SMTP_FROM"])
    direct, copied, hidden = mailboxes("to", to), mailboxes("cc", cc), mailboxes("bcc", bcc)
    if not direct:
        raise ValueError("to must name at least one recipient.")

    message = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
    message["From"] = sender
    message["To"] = direct
    if copied:
        message["Cc"] = copied
    message["Subject"] = one_line("subject", subject)
    message["Date"] = formatdate(usegmt=True)
    message["Message-ID"] = message_id = make_msgid(domain=sender.domain)
    message.set_content(body)

    envelope = list(dict.fromkeys(recipient.addr_spec for recipient in direct + copied + hidden))
    with connect(sender) as smtp:
        if os.environ.get("SMTP_SECURITY") not in ("tls", "none"):
            smtp.starttls(context=ssl.create_default_context())
        log_in(smtp, sender)
        refused = smtp.send_message(message, sender.addr_spec, envelope)
    accepted = [address for address in envelope if address not in refused]
    return {"message_id": message_id, "accepted": accepted, "refused": list(refused)}


def mailboxes(field: str, value: object) -> list[Address]:
    texts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(f"{field} must be a string or a list of strings.")
    return [mailbox(field, entry) for text in texts for entry in ENTRY.findall(one_line(field, text))]


def mailbox(field: str, text: str) -> Address:
    found = MAILBOX.fullmatch(one_line(field, text))
    if not found:
        raise ValueError(f"{field} holds {text.strip()!r}, which is not clearly one address or Name <address>.")
    username, domain = (found["bare"] or found["address"]).split("@")
    return Address((found["name"] or "").strip('" '), username, domain)


def one_line(field: str, text: str) -> str:
    if UNSAFE.search(text):
        raise ValueError(f"{field} must not hold line breaks, control characters or MIME-encoded words.")
    return text.strip()


def connect(sender: Address) -> smtplib.SMTP:
    address = os.environ["SMTP_SERVER"]
    host, _, port = address.rpartition(":")
    if not host or not port.isdecimal():
        raise ValueError("The setting server must be HOST:PORT.")
    host = host.strip("[]")
    # The greeting uses the sender's domain, since the sandbox has no name of its own.
    try:
        if os.environ.get("SMTP_SECURITY") == "tls":
            context = ssl.create_default_context()
            return smtplib.SMTP_SSL(host, int(port), sender.domain, timeout=TIMEOUT_SECONDS, context=context)
        return smtplib.SMTP(host, int(port), sender.domain, timeout=TIMEOUT_SECONDS)
    except OSError as error:
        # A blocked connection is just closed, so it looks the same as a server that is down.
        raise ConnectionError(
            f"Could not connect to {address} ({error}). If it is blocked, an admin can approve it on the plugin's page."
        ) from error


def log_in(smtp: smtplib.SMTP, sender: Address) -> None:
    if password := os.environ.get("SMTP_PASSWORD"):
        try:
            smtp.login(os.environ.get("SMTP_USER") or sender.addr_spec, password)
        except smtplib.SMTPAuthenticationError as error:
            raise PermissionError(f"The mail server refused the user or password ({error.smtp_code}).") from None
        except UnicodeEncodeError:
            # The original message quotes a part of the password.
            raise ValueError("The user and password must be ASCII.") from None


if __name__ == "__main__":
    server.run()
