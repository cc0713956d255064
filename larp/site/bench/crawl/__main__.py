"""Makes the demo in a new site, and crawls it before and after five years. Two `Crawl`s go out."""

import logging
import os
import pickle
import sys
from pkgutil import resolve_name

import django
from django.core.management import call_command
from django.db import connection

from larp.base.data_folder import prepare_data_folder, select_demo
from larp.base.memory import collect_garbage_seldom

if __name__ == "__main__":
    collect_garbage_seldom()
    select_demo()
    prepare_data_folder()
    os.environ["DJANGO_SETTINGS_MODULE"] = "larp.site.settings"
    django.setup()
    if connection.introspection.table_names():
        sys.exit("The benchmark fills only a new database.")
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    call_command("collectstatic", interactive=False, verbosity=0)
    # It learns who is let in by being refused.
    logging.disable(logging.WARNING)
    # That module imports models, which Django allows only now.
    crawls = resolve_name("larp.site.bench.crawl.crawler:crawl_through_the_years")()
    pickle.dump(crawls, sys.stdout.buffer)
