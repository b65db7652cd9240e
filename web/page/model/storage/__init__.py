"""The records and the settings, which are kept on the device."""
