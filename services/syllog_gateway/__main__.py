import sys

from syllog_gateway.cli import run

sys.exit(run())
