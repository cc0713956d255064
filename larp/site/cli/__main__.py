import sys

from larp.site.cli import main

sys.exit(main())
