"""All that the page knows and decides. No browser is in it, so the tests run it on CPython."""
