"""The ways in which the court's services fail, each with what the caller should do."""


class CourtError(Exception):
    """The message names the cause, holds no secret and can be shown as it is."""


class ServiceClosed(CourtError):
    """Outside the daily API's hours: stop, and keep the queue."""


class Withdrawn(CourtError):
    """The court no longer publishes this document: erase our copy."""


class ServerFault(CourtError):
    """The court cannot give this document now: ask again on a later run, and never erase."""


class LoginFailed(CourtError):
    """The account or password is rejected: stop, since more tries may lock the account."""


class ConfirmationNeeded(LoginFailed):
    """The account's owner must confirm it on the court's site, as every three months."""


class Unavailable(CourtError):
    """Every attempt failed on the network or with a server error: try on a later run."""


class UnexpectedReply(CourtError):
    """A reply that the court's specification does not describe. It says nothing about any document."""
