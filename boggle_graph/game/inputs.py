"""Checking what a browser sends."""

import json
import unicodedata
from typing import Any

from flask import request

from ..reading.files import UNPRINTABLE
from .errors import Refusal

MAX_BODY_BYTES = 4096
MAX_NAME_LENGTH = 40
MAX_WORD_LENGTH = 100


def json_body() -> dict[str, Any]:
    """The request's JSON object. Another site's form cannot send one, and so cannot act here."""
    if not request.is_json:
        raise Refusal(415, "not-json", "Send a JSON object, as application/json.")
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise Refusal(413, "too-large", f"A request may hold at most {MAX_BODY_BYTES} bytes.")
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise _bad("The request must be a JSON object.")
    return body


def text_field(body: dict[str, Any], field: str, longest: int = MAX_WORD_LENGTH) -> str:
    """One line of text from the body, without the space around it."""
    if not isinstance(value := body.get(field), str):
        raise _bad(f"The {field} must be given, as a string.")
    text = value.strip()
    if len(text) > longest:
        raise _bad(f"The {field} may have at most {longest} characters.")
    if UNPRINTABLE.search(text):
        raise _bad(f"The {field} may not hold control characters.")
    return text


def name_field(body: dict[str, Any]) -> str:
    name = text_field(body, "name", MAX_NAME_LENGTH)
    if all(unicodedata.category(char) in ("Cf", "Zs", "Mn") for char in name):
        raise _bad("Enter a name.")
    return name


def _bad(message: str) -> Refusal:
    return Refusal(400, "bad-request", message)
