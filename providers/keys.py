"""Reads keys from the environment, and keeps them out of everything that is returned."""

import base64
import dataclasses
import os
import re
from collections.abc import Iterable
from urllib.parse import quote, unquote, urlsplit

from providers.faults import Misconfigured, MissingKey, ProviderFault
from providers.protocol import ModelSettings, Prompt, Reply

MASK = "[redacted]"
# Local servers take stand-ins such as "EMPTY" or "test". Masking those in a reply would corrupt the
# model's code, so there a secret must be long, or mix letters and digits.
_REAL_SECRET = re.compile(r".{12,}|(?=.*\d)(?=.*[A-Za-z]).{7,}")
_SECRET_PARAMETER = re.compile(r"key|token|secret|sig|auth|pass|code", re.IGNORECASE)
_LONGEST_MESSAGE = 900


def read_key(settings: ModelSettings, *variables: str) -> str:
    """The key in `api_key_env`, else in the first of `variables` that is set, else ""."""
    for variable in [settings.api_key_env] if settings.api_key_env else variables:
        if key := os.environ.get(variable, "").strip():
            if not re.fullmatch(r"[!-~]+", key):
                raise Misconfigured(
                    f"{settings.title}: {variable} holds a blank, a line break or a character "
                    "that is not ASCII; set it to the key alone."
                )
            return key
    return ""


def require_key(settings: ModelSettings, key: str, remedy: str = "") -> None:
    """Without a `remedy`, a key is needed only where api_key_env names one."""
    if not key and settings.api_key_env:
        # The value is not quoted, since a key is sometimes pasted there by mistake.
        raise MissingKey(
            f"{settings.title}: the variable that api_key_env names is not set; export it. "
            "api_key_env takes the variable's name, not the key."
        )
    if not key and remedy:
        raise MissingKey(f"{settings.title}: {remedy}")


def url_secrets(url: str) -> list[str]:
    """What a URL may hold that is secret: its login, and token-like query values and path parts."""
    parts = urlsplit(url)
    pairs = [pair.partition("=") for pair in parts.query.split("&")]
    found = [value for name, _, value in pairs if _SECRET_PARAMETER.search(name) or value[20:]]
    found += [part for part in parts.path.split("/") if len(part) >= 20]
    if parts.username is not None:
        login = unquote(f"{parts.username}:{parts.password or ''}")
        found += [parts.password or parts.username, base64.b64encode(login.encode()).decode()]
    return [unquote(secret) for secret in found if secret]


def is_stand_in(key: str) -> bool:
    return not _REAL_SECRET.fullmatch(key)


class KeyRedactor:
    """The one way out of a provider: replies and faults both pass through here."""

    def __init__(self, title: str, secrets: Iterable[str]) -> None:
        self._title = title
        spellings = {
            spelling
            for secret in secrets
            for spelling in (secret, quote(secret, safe=""), secret.replace("/", "\\/"))
        }
        self._secrets = sorted(filter(None, spellings), key=len, reverse=True)

    def reply(self, reply: Reply, prompt: Prompt) -> Reply:
        return dataclasses.replace(
            reply,
            text=self.text(reply.text, shown=prompt.user),
            reasoning=self.text(reply.reasoning),
            model_version=reply.model_version and self.text(reply.model_version),
        )

    def text(self, text: str, shown: str = "") -> str:
        """What the model was `shown` is the service's own text, and must come back unchanged."""
        for secret in self._secrets:
            if not is_stand_in(secret) and secret not in shown:
                text = text.replace(secret, MASK)
        # JSON can carry half a surrogate pair, which no file or journal could hold.
        return text.encode(errors="replace").decode()

    def fault(self, fault: ProviderFault) -> ProviderFault:
        """A copy with a clean, one-line message, and no cause, context or traceback."""
        message = self.text(str(fault))
        for secret in self._secrets:
            message = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", MASK, message)
        # Shortened only now, or a key cut in two would slip past the mask.
        message = " ".join(message.split())
        if len(message) > _LONGEST_MESSAGE:
            message = f"{message[: _LONGEST_MESSAGE - 300]} [...] {message[-290:]}"
        clean = type(fault)(f"{self._title}: {message}")
        clean.__dict__.update(fault.__dict__)
        return clean
