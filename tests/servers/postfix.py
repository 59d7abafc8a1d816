"""Postfix on loopback, for the one domain example.test. It has no way to deliver anywhere else.

with postfix_server(mailboxes=["anna"]) as server:
    judge = install_judge(server.folder)
    server.pipe_to([judge, "--home", server.home, "mail", "--quiet"])
    ...  # server.table is the [transport] table that reaches it; server.run_as_alias sets the home up
    server.send("anna@example.test", "judge@example.test", raw)
    (reply,) = server.wait_for_mail("anna")
"""

import os
import shlex
import smtplib
import subprocess
from contextlib import contextmanager

from tests.servers.running import (
    LOOPBACK,
    PATIENCE,
    find_program,
    mail_user,
    make_mail_folder,
    reserved_port,
    run,
    server_folder,
    serving,
    unavailable,
    wait_for,
)

DOMAIN = "example.test"

_MAIN = """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
mail_spool_directory = {folder}/mail
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
myhostname = {domain}
mydestination = {domain}
inet_interfaces = {host}
inet_protocols = ipv4
mynetworks =
relay_domains =
smtpd_relay_restrictions = reject_unauth_destination
default_transport = error:no network delivery
relay_transport = error:no network delivery
smtpd_peername_lookup = no
alias_maps = hash:{folder}/config/aliases
alias_database = $alias_maps
local_recipient_maps = $alias_maps
recipient_delimiter = +
default_privs = {owner}
forward_path =
notify_classes =
biff = no
in_flow_delay = 0
message_size_limit = 20000000
"""
# There is no smtp client among these.
_MASTER = """
{host}:{port} inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n - 0 flush
proxymap unix - - n - - proxymap
error unix - - n - - error
retry unix - - n - - error
local unix - n n - - local
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
"""


class Postfix:
    def __init__(self, folder, port):
        self.folder = folder
        self.home = make_mail_folder(folder / "home")  # The piped command may write here.
        self.table = {"kind": "smtp", "host": LOOPBACK, "port": port, "security": "none"}

    def pipe_to(self, command):
        """Makes the alias `judge` run this command, as an unprivileged user."""
        script = self.folder / "pipe"
        script.write_text(f"#!/bin/sh\nexec {shlex.join(map(str, command))}\n")
        script.chmod(0o755)

    def run_as_alias(self, command, stdin=b""):
        """Runs a command as the user that the alias runs as, so that what it writes belongs to that user."""
        return subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            timeout=PATIENCE,
            cwd=self.home,
            env={"PATH": "/usr/bin:/bin"},
            user=mail_user().pw_uid,
            group=mail_user().pw_gid,
            extra_groups=[],
        )

    def send(self, sender, recipient, raw):
        with smtplib.SMTP(LOOPBACK, self.table["port"], DOMAIN, timeout=PATIENCE) as client:
            client.sendmail(sender, [recipient], raw.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))

    def mail(self, mailbox):
        """What has reached a mailbox so far, oldest first."""
        files = (self.folder / "mail" / mailbox).glob("new/*")
        return [file.read_bytes() for file in sorted(files, key=lambda file: file.stat().st_mtime_ns)]

    def wait_for_mail(self, mailbox, count=1):
        wait_for(lambda: len(self.mail(mailbox)) >= count, self.log)
        return self.mail(mailbox)

    def log(self):
        return (self.folder / "log").read_text(errors="replace")


@contextmanager
def postfix_server(mailboxes):
    postfix = find_program("postfix")
    if os.geteuid() != 0:
        unavailable("only root can start Postfix")
    with server_folder("postfix") as folder, reserved_port() as port:
        config = folder / "config"
        for made in (config, folder / "queue"):
            made.mkdir()
            made.chmod(0o755)
        make_mail_folder(folder / "mail")
        facts = {"folder": folder, "domain": DOMAIN, "host": LOOPBACK, "port": port, "owner": mail_user().pw_name}
        aliases = [f'judge: "|{folder}/pipe"', *(f"{name}: {folder}/mail/{name}/" for name in mailboxes)]
        files = {"main.cf": _MAIN.format(**facts), "master.cf": _MASTER.format(**facts), "aliases": "\n".join(aliases)}
        for name, text in files.items():
            (config / name).write_text(f"{text}\n")
            os.utime(config / name, (0, 0))  # Postfix waits for a file that has only just been written.
        run(find_program("postalias"), "-c", config, config / "aliases")
        run(postfix, "-c", config, "check")  # Also makes the queue's folders.
        daemons = run(find_program("postconf"), "-c", config, "-h", "daemon_directory").strip()
        with serving([f"{daemons}/master", "-c", config], port, folder / "log"):
            yield Postfix(folder, port)
