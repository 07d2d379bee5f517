"""The process that `leaper` and `python -m leaper` start."""

import gc


def run() -> None:
    """Run the command. Python's usual search for cycles would take a tenth of a short run.

    Imports and searches make many objects and few cycles, and exiting frees them all anyway.
    """
    gc.set_threshold(200_000)
    from leaper.cli import main

    try:
        # On Windows, Click would turn a board's `*` or `?` into the names of files.
        main(prog_name="leaper", windows_expand_args=False)
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
