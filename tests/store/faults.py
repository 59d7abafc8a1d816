"""Running a command in a child process that dies, or finds the disk full, at its Nth change to a file."""

import errno
import os
import signal

CHANGES = ("write", "fsync", "replace", "rename", "unlink", "mkdir")
UNDISTURBED = 200


def run_until_fault(judge, arguments, stdin, point, fault):
    """Returns the exit status, or UNDISTURBED if the command made fewer changes than `point`."""
    child = os.fork()
    if child:
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 1
    try:
        made = []
        for name in CHANGES:
            setattr(os, name, _faulty(getattr(os, name), made, point, fault))
        status = judge.attempt(*arguments, stdin=stdin).status
        status = UNDISTURBED if len(made) < point else status
    finally:
        os._exit(status)


def _faulty(change, made, point, fault):
    def attempt(*arguments, **options):
        made.append(change)
        # Even a disk that stays full lets files be removed.
        if len(made) < point or (len(made) > point and (fault == "full once" or change.__name__ == "unlink")):
            return change(*arguments, **options)
        if change.__name__ == "write":
            change(arguments[0], arguments[1][: len(arguments[1]) // 2])
        if fault == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return attempt
