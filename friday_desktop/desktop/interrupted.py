"""The user's way of saying stop to a driver."""

from friday_desktop.errors import FridayError


class Interrupted(FridayError):
    """The user took the mouse or the keyboard back. The task ends as stopped, and nothing tries again."""

    exit_status = 130
