"""What a command agent's definition comes to: the model that it calls, and its identity."""

from harness.config import AgentSettings
from harness.matrix.agent_secrets import publishable
from journal.plan import PlannedAgent, PlannedModel
from journal.records import digest
from providers.forwarding import overrides
from providers.protocol import ModelSettings

SOLVER = "agent"
_SHOWN_CHARACTERS = 2000
# These count only where they are set, so that the hashes of stored runs stay as they are.
_OPTIONAL = ("pip", "version")
_OF_THE_MODEL = {"model", "output_limit", "extra"}
_NOT_HASHED = {"dockerfile", "preset", "model", "trajectory"}


def metered_model(entry: ModelSettings, agent: AgentSettings) -> ModelSettings | None:
    """The definition's model, under the agent's name and with the settings of its entry."""
    if agent.model is None:
        return None
    own = {name: getattr(entry, name) for name in entry.model_fields_set - {"model"}}
    return agent.model.model_copy(update=own | {"label": entry.title})


def planned_agent(
    entry: ModelSettings, agent: AgentSettings, dockerfile: str | None
) -> PlannedModel:
    model = metered_model(entry, agent)
    unset = {name for name in _OPTIONAL if not getattr(agent, name)}
    # A hash, since `set_env` and a Dockerfile may hold what should not be published.
    definition = digest((agent.model_dump(mode="json", exclude=_NOT_HASHED | unset), dockerfile))
    sampling = {}
    if model:
        sampling = overrides(model) | model.model_dump(include=_OF_THE_MODEL, exclude_none=True)
    version = agent.version or agent.image or ", ".join(agent.pip or agent.install)
    return PlannedModel(
        model=entry.model,
        solver=SOLVER,
        scaffold=f"{SOLVER}-1",
        settings={**sampling, "definition": definition},
        requests_per_day=model.requests_per_day if model else None,
        context_size=0 if model else None,
        agent=PlannedAgent(
            command=publishable(agent.command)[:_SHOWN_CHARACTERS],
            version=publishable(version),
            model=model.model if model else None,
            concurrency=(model or entry).concurrency,
        ),
    )
