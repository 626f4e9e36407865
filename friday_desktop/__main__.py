"""The `friday` command. It imports only what the command needs, so that `friday toggle` is instant."""

import sys


def main() -> int:
    arguments = sys.argv[1:]
    if arguments in ([], ["show"], ["toggle"]):
        from friday_desktop.app.instance import tell

        if tell("toggle" if arguments == ["toggle"] else "show"):
            return 0
    from friday_desktop import logs

    logs.start()
    if arguments not in ([], ["show"], ["toggle"], ["start"]):
        from friday_desktop.cli.main import main as run_command

        return run_command(arguments)
    try:
        from friday_desktop.gui.main import main as start_app
    except ImportError as error:
        if not error.path or error.path.endswith(".py"):
            raise
        print(f"The window needs a system library: {error}. docs/install.md lists the packages.", file=sys.stderr)
        return 2
    return start_app(show=arguments in (["show"], ["toggle"]), quiet=arguments == ["start"])


if __name__ == "__main__":
    sys.exit(main())
