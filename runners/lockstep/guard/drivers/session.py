"""Runs a page's Python blocks in one namespace. Arguments: the mark, then a file per block."""

# pathlib takes longer to import than most pages take to run.
# ruff: noqa: PTH109, PTH119, PTH120, PTH123

import os
import sys

# Flushing only at these keeps lines in the order of a terminal, without a write for each.
BEFORE_OTHERS_WRITE = {"mark", "subprocess.Popen", "os.system", "os.fork", "os.posix_spawn"}
POSTPONED_ANNOTATIONS = 0x1000000  # the flag of `from __future__ import annotations`


def ends_a_script(stop: SystemExit, source: bytes) -> bool:
    """Whether this is a success, from an `if __name__ == "__main__":` that ends the block."""
    import ast

    last = ast.parse(source).body[-1]
    in_block = stop.__traceback__ and stop.__traceback__.tb_next
    is_main = isinstance(last, ast.If) and "'__main__'" in ast.dump(last.test)
    return (
        stop.code in (None, 0) and is_main and bool(in_block and in_block.tb_lineno >= last.lineno)
    )


def main() -> None:
    mark, *files = sys.argv[1:]
    del sys.argv[1:]
    sys.path[0] = os.getcwd()
    sys.dont_write_bytecode = True
    page = sys.modules["__main__"] = type(sys)("__main__")
    stdout, own_id, pipes = sys.stdout, os.getpid(), (os.dup(1), os.dup(2))

    def flush(event: str, arguments: object) -> None:
        if event in BEFORE_OTHERS_WRITE:
            for stream in (sys.stdout, stdout):
                if not getattr(stream, "closed", True):
                    stream.flush()

    sys.addaudithook(flush)
    flags = 0
    for file in files:
        page.__file__ = file
        if not os.path.basename(file).startswith("lockstep-block-"):
            sys.path.insert(1, os.path.dirname(file))  # a set-up file may import its neighbours
        try:
            with open(file, "rb") as stream:
                source = stream.read()
            code = compile(source, file, "exec", flags)
            flags = code.co_flags & POSTPONED_ANNOTATIONS
            exec(code, vars(page))
        except SystemExit as stop:
            if not ends_a_script(stop, source):
                raise
        except Exception as error:
            without_driver = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error.with_traceback(without_driver), without_driver)
            sys.exit(1)
        flush("mark", None)
        if os.getpid() != own_id:  # a fork must not run the later blocks again
            os._exit(0)
        for pipe in pipes:
            os.write(pipe, f"{mark}\n".encode())


if __name__ == "__main__":
    main()
