import sys

from knightcore.cli import main

sys.exit(main())
