from tests.support.desktop import desktop, desktop_session

__all__ = ["desktop", "desktop_session"]
