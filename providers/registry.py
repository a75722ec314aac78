"""Finds a provider by name among the installed plugins, importing only that one."""

import difflib

from providers.faults import Misconfigured, ProviderFault
from providers.installed import plugins_called, provider_names
from providers.protocol import ModelSettings, Provider


def load_provider(settings: ModelSettings) -> Provider:
    """Build the provider that `settings.model` names. Nothing is sent."""
    plugins = plugins_called(settings.provider)
    if not plugins:
        known = provider_names()
        close = difflib.get_close_matches(settings.provider, known, n=1)
        hint = f'did you mean "{close[0]}"?' if close else "write PROVIDER:NAME."
        raise Misconfigured(
            f'{settings.model}: no provider is called "{settings.provider}"; {hint} '
            f"Installed: {', '.join(known)}."
        )
    if len(plugins) > 1:
        raise Misconfigured(
            f'{settings.model}: several plugins are called "{settings.provider}" '
            f"({', '.join(sorted(plugins))}); uninstall all but one."
        )
    (plugin,) = plugins.values()
    try:
        provider: Provider = plugin.load()(settings)
    except ProviderFault:
        raise
    except Exception as error:
        raise Misconfigured(
            f"{settings.model}: the plugin {plugin.value} did not load "
            f"({type(error).__name__}: {error}); reinstall its package."
        ) from error
    for method in ("check", "complete"):
        if not callable(getattr(provider, method, None)):
            raise Misconfigured(
                f"{settings.model}: the plugin {plugin.value} has no {method}() method; "
                "see docs/providers.md."
            )
    return provider
