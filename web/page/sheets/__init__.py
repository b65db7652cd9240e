"""The sheets. Each is imported when it is first opened, to keep start-up short."""
