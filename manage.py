#!/usr/bin/env python
"""Django's own commands. `--demo` selects the demo's database, as it does for `bonecaster`."""

import os
import sys

from django.core.management import execute_from_command_line

from larp.base.data_folder import DataFolderError, prepare_data_folder, select_demo


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larp.site.settings")
    if "--demo" in sys.argv:
        sys.argv.remove("--demo")
        select_demo()
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("BONECASTER_DEBUG", "1")
    try:
        prepare_data_folder()
    except DataFolderError as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
