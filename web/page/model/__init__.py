"""The state of the page. No DOM here, so the tests run it on CPython."""
