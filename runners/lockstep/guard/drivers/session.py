"""Runs a page's Python blocks in one namespace. Arguments: the mark, then a file per block."""

# pathlib takes longer to import than most pages take to run.
# ruff: noqa: PTH109, PTH119, PTH120, PTH123

import os
import sys

# Flushing only at these keeps lines in the order of a terminal, without a write for each.
BEFORE_OTHERS_WRITE = {"mark", "subprocess.Popen", "os.system", "os.fork", "os.posix_spawn"}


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
    for file in files:
        page.__file__ = file
        if not os.path.basename(file).startswith("lockstep-block-"):
            sys.path.insert(1, os.path.dirname(file))  # a set-up file may import its neighbours
        try:
            with open(file, "rb") as source:
                code = compile(source.read(), file, "exec")
            exec(code, vars(page))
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
