"""localStorage and sessionStorage. Either may be blocked or full at any time."""

import json

import js

from web.page.platform.dom import attempt, ignore

_SITE_PREFIX = "knight."


class BrowserStore:
    def __init__(self, area: str) -> None:
        self._area = attempt(js.Reflect, "get", js.window, area).value
        self._has_asked = False

    def get(self, key: str) -> str:
        value = attempt(self._area, "getItem", _SITE_PREFIX + key).value
        return value if isinstance(value, str) else ""

    def put(self, key: str, value: str) -> bool:
        return bool(attempt(self._area, "setItem", _SITE_PREFIX + key, value).ok)

    def remove(self, key: str) -> None:
        attempt(self._area, "removeItem", _SITE_PREFIX + key)

    def names(self) -> list[str]:
        found = attempt(js.Object, "keys", self._area)
        keys = json.loads(js.JSON.stringify(found.value)) if found.ok else []
        return [key[len(_SITE_PREFIX) :] for key in keys if key.startswith(_SITE_PREFIX)]

    def protect(self) -> None:
        """Firefox would put the question to the player, so it is not asked."""
        if not self._has_asked and "Firefox" not in js.navigator.userAgent:
            self._has_asked = True
            ignore(attempt(getattr(js.navigator, "storage", None), "persist"))
