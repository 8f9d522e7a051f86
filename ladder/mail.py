"""Reaches a mail server whose `EMAIL_URL` asks for encryption and names no port."""

from django.core.mail.backends.smtp import EmailBackend

RELAY_PORT = 25


class AnyPortBackend(EmailBackend):
    """After the scheme's own port it tries STARTTLS on 25, which is all that some relays have."""

    def open(self) -> bool | None:
        try:
            return super().open()
        except OSError as error:
            if self.port == RELAY_PORT:
                raise
            self.port, self.use_tls, self.use_ssl = RELAY_PORT, True, False
            try:
                return super().open()
            except OSError:
                raise error from None
