"""Handing an email to the mail server."""

import smtplib
import ssl
from contextlib import suppress

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from larp.campaign.mail.destinations import MailServer, Security
from larp.campaign.mail.errors import NotSent

TIMEOUT_SECONDS = 20
_FIRST_FINAL_CODE = 500


def send(server: MailServer, email: EmailMessage) -> None:
    """Send it, or raise NotSent. The server's certificate is always verified."""
    backend = EmailBackend(
        host=server.host,
        port=server.port,
        username=server.username,
        password=server.password,
        use_tls=server.security == Security.STARTTLS,
        use_ssl=server.security == Security.TLS,
        timeout=TIMEOUT_SECONDS,
    )
    try:
        backend.open()
        backend.send_messages([email])
    except (OSError, ValueError) as error:
        raise _explained(error) from None
    finally:
        # An email that was taken is sent, however the server then takes its leave.
        with suppress(OSError):
            backend.close()


def _explained(error: OSError | ValueError) -> NotSent:
    match error:
        case ssl.SSLCertVerificationError():
            return NotSent("The mail server's certificate is not valid for its name.")
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return NotSent("The mail server does not offer that security or sign-in on that port.")
        case smtplib.SMTPAuthenticationError():
            return NotSent("The mail server refused the username or the password.")
        case smtplib.SMTPRecipientsRefused(recipients=recipients):
            return _refusal("their address", max(code for code, _ in recipients.values()))
        case smtplib.SMTPSenderRefused(smtp_code=code):
            return _refusal("the sender's address", code)
        case smtplib.SMTPResponseException(smtp_code=code):
            return _refusal("it", code)
        case TimeoutError() | smtplib.SMTPServerDisconnected():
            return NotSent("The mail server did not answer in time, or hung up.")
        case ValueError():
            return NotSent("That is not an address that email can be sent to.", is_final=True)
    return NotSent("The mail server could not be reached at that name and port.")


def _refusal(what: str, code: int) -> NotSent:
    problem = f"The mail server refused {what}, with the code {code}."
    return NotSent(problem, is_final=code >= _FIRST_FINAL_CODE)
