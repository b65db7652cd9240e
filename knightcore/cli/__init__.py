"""The `knightcore` command."""

import os
import sys
from collections.abc import Sequence

from knightcore.rules.errors import InputError, LimitError

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports those signals


def main(argv: Sequence[str] | None = None) -> int:
    try:
        # Imported here, so that Ctrl-C while numpy loads is as clean as any other.
        from knightcore.cli.arguments import parser
        from knightcore.cli.reporting import report_error

        args = parser().parse_args(argv)
        try:
            status: int = args.run(args)
        except BrokenPipeError:
            raise
        except (InputError, LimitError, OSError) as error:
            status = report_error(error, getattr(args, "json", False))
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("\nknightcore: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit
        return _PIPE_CLOSED
    return status
