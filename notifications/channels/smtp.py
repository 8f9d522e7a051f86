"""Sends email over one connection, and tells a refused address from a server that is down."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from notifications.channels import Channel, ChannelDown, SendResult, Waiting

logger = logging.getLogger(__name__)

# Replies from here up are final. Those from 400 mean "try later".
PERMANENT = 500
# The server is closing, or wants the site to sign in: no fault of this address.
_ABOUT_THE_SERVER = (421, 530)


def as_header(text: str) -> str:
    """On one line, and with nothing that a mail program would decode as an RFC 2047 word."""
    return " ".join(text.split()).replace("=?", "= ?")


class SmtpChannel(Channel):
    at_once = 10

    def compose(self, batch: Waiting) -> tuple[EmailMessage | None, int]:
        """The next email, and how many of the deliveries it covers. None drops them."""
        raise NotImplementedError

    def after_sending(self, batch: Waiting) -> None:
        pass

    def send_all(self, batches: list[Waiting]) -> Iterator[tuple[Waiting, SendResult]]:
        connection = get_connection()
        try:
            for batch in batches:
                yield batch, self._send(batch, connection)
        except OSError as error:
            raise ChannelDown(error) from error
        finally:
            with suppress(OSError):
                connection.close()

    def _send(self, batch: Waiting, connection: BaseEmailBackend) -> SendResult:
        message, covered = self.compose(batch)
        if message is None:
            return SendResult(covered)
        connection.open()
        try:
            connection.send_messages([message])
        except SMTPRecipientsRefused as error:
            [(code, _reply)] = error.recipients.values()
        except SMTPDataError as error:
            code = error.smtp_code
        except ValueError:
            # An address that SMTP cannot carry.
            code = PERMANENT
        else:
            self.after_sending(batch)
            return SendResult(covered)
        if code in _ABOUT_THE_SERVER:
            raise ChannelDown(f"The mail server answered {code}")
        logger.warning("The mail server answered %d for %s", code, batch.deliveries[0])
        return SendResult(covered) if code >= PERMANENT else SendResult(failed=True)
