"""The browser, behind the model's ports. Only here and in `ui` is there any JavaScript."""
