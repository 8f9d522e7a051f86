"""The JSON API under /api/v1/."""

from ninja import NinjaAPI, Swagger

from ladder.api import calculators, events, leagues, notifications, players, systems, writes
from ladder.api.errors import handle_refusals

api = NinjaAPI(
    title="Escalade",
    version="1",
    description="Game systems, leaderboards, players, games, events, news and calculators.",
    urls_namespace="api",
    # Swagger would otherwise send the schema's address to a validator on the internet.
    docs=Swagger(settings={"validatorUrl": None}),
)
handle_refusals(api)
# `writes` adds its routes to the router of `games`, which brings them all.
for module in (systems, players, writes, events, leagues, notifications, calculators):
    api.add_router("", module.router)
