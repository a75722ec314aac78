"""OpenAI's protocols as Azure serves them. A model's name is that of its deployment."""

import os
from urllib.parse import quote

import httpx

from providers.faults import Misconfigured
from providers.keys import read_key, require_key
from providers.openai import OpenAIProtocol
from providers.protocol import ModelSettings
from providers.refusals import Advice


class AzureProvider(OpenAIProtocol):
    takes = ("api", "api_version")

    def __init__(self, settings: ModelSettings) -> None:
        url = (settings.base_url or os.environ.get("AZURE_OPENAI_ENDPOINT", "")).strip()
        key = read_key(settings, "AZURE_OPENAI_API_KEY")
        if not url:
            raise Misconfigured(f"{settings.title}: set AZURE_OPENAI_ENDPOINT, or base_url.")
        advice = Advice(
            key=f"Check {settings.api_key_env or 'AZURE_OPENAI_API_KEY'}.",
            model="Check the deployment's name, the endpoint and api_version.",
            server="Check the network, and base_url or AZURE_OPENAI_ENDPOINT.",
        )
        super().__init__(settings, url, key, advice, {"api-key": key}, "max_completion_tokens")
        require_key(settings, key, "set AZURE_OPENAI_API_KEY.")
        self._url = _api_url(self._url, settings)


def _api_url(endpoint: httpx.URL, settings: ModelSettings) -> httpx.URL:
    """The portal shows an endpoint bare, with /openai/v1, or as the whole URL of a request."""
    root = f"{endpoint.path}/".partition("/openai/")[0].rstrip("/")
    version = settings.api_version or endpoint.params.get("api-version")
    if not version or version in ("v1", "preview"):
        path = "v1"
    else:
        path = "" if settings.api == "responses" else f"deployments/{quote(settings.name, safe='')}"
    url = endpoint.copy_with(path=f"{root}/openai/{path}")
    return url.copy_set_param("api-version", version) if version else url
