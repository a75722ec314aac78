"""Which installed plugins answer to a provider's name. None of them is imported."""

from importlib.metadata import EntryPoint, entry_points

GROUP = "driftbench.providers"
# The first release left these names free, so a plugin that took one keeps it.
_YIELDING = {"providers.anthropic:AnthropicProvider", "providers.azure:AzureProvider"}


def provider_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def plugins_called(name: str) -> dict[str, EntryPoint]:
    """By the class that each names."""
    found = {point.value: point for point in entry_points(group=GROUP, name=name)}
    return {value: point for value, point in found.items() if value not in _YIELDING} or found
