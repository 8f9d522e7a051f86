from ninja import NinjaAPI, Swagger

from ladder.api import calculators, events, games, players, systems

api = NinjaAPI(
    title="Escalade",
    version="1",
    description="Game systems, leaderboards, players, games, events and calculators.",
    urls_namespace="api",
    # Swagger would otherwise send the schema's address to a validator on the internet.
    docs=Swagger(settings={"validatorUrl": None}),
)
for module in (systems, players, games, events, calculators):
    api.add_router("", module.router)
