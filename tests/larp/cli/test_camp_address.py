from argparse import Namespace

import pytest

from larp.campaigns.models import Campaign
from larp.cli import serve
from larp.cli.arguments import build_parser
