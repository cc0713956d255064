import sys

from larp.cli import main

sys.exit(main())
