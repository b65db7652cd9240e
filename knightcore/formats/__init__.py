"""Routes in and out. docs/formats.md lists what is read and written."""
