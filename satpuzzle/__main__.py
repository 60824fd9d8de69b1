"""The command's entry point, and `python -m satpuzzle`."""

import gc
import sys

INTERNAL_FAILURE = 4  # Python's own status for a crash is 1, which here means "no"
INTERRUPTED = 130


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and no garbage: a tenth of a short run
    try:
        import satpuzzle.cli  # here, so that an early Ctrl-C or failure is treated as a later one

        satpuzzle.cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if sys.flags.dev_mode:
            sys.excepthook(*sys.exc_info())
        cause = [type(error).__name__, *str(error).strip().splitlines()[:1]]
        print("satpuzzle: internal failure", *cause, sep=": ", file=sys.stderr)
        sys.exit(INTERNAL_FAILURE)


if __name__ == "__main__":
    main()
