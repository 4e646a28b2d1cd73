"""`python -m wordsearch_lib` is the `wordsearch` command."""

from .cli import main

raise SystemExit(main())
