"""Personal tokens for the API."""

from django.db import models
from django.utils import timezone

from players.models.user import User


class ApiToken(models.Model):
    """Lets a program act as one player. Only the secret's hash is kept."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    # Enough of the secret to tell tokens apart.
    ending = models.CharField(max_length=4)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
