"""One module for each subcommand, with `add_parser(subparsers)`."""
