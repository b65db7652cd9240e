"""Builds the site into the wheel, so that `knightcore serve` needs neither Node nor a network."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # an editable install serves the checkout's dist/
        sys.path.insert(0, str(Path(self.root, "build")))
        from assemble import write_site

        self._site = tempfile.TemporaryDirectory()
        write_site(Path(self._site.name))
        build_data["force_include"][self._site.name] = "knightcore/_site"
        notices = str(Path(self._site.name, "licences.txt"))
        build_data["extra_metadata"][notices] = "licences.txt"
