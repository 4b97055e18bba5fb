"""Run a script or a module without the quotes around its arguments: `unquote.py [-m] NAME ...`.

On Windows, weasel splits a command at the right spaces but leaves its quotes in, of either kind.
Elsewhere it has removed them already.
"""

import runpy
import sys


def unquoted(argument: str) -> str:
    return argument[1:-1] if argument.startswith('"') and argument.endswith('"') else argument


if __name__ == "__main__":
    is_module = sys.argv[1] == "-m"
    sys.argv = [unquoted(argument) for argument in sys.argv[1 + is_module :]]
    if is_module:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(sys.argv[0], run_name="__main__")
