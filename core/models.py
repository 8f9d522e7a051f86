"""The receipts by which a form that is sent twice is carried out once."""

from django.db import models
from django.utils import timezone


class FormReceipt(models.Model):
    """A form that is being carried out, or has been."""

    # Both are keyed hashes: of all that the form sent, and of the browser that sent it.
    key = models.CharField(max_length=64, unique=True)
    browser = models.CharField(max_length=64, db_index=True)
    # Empty until it is done. Encrypted, as it may hold a session's key or a new token.
    response = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
