import sys

from syllog_gateway.cli import main

sys.exit(main())
