"""Dovecot on loopback, with one mailbox.

with dovecot_server() as server:
    server.deliver(raw)
    ...  # server.table() is the [imap] table that reaches it
    assert server.messages() == []
"""

import grp
import imaplib
import os
from contextlib import contextmanager

from tests.servers.certificates import make_certificate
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
)

USER = "judge@example.org"

_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = {host}
ssl_cert = <{certificate.path}
ssl_key = <{certificate.key}
auth_failure_delay = 0
first_valid_uid = 1
mail_location = maildir:~/Maildir
mail_fsync = never
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={owner.pw_uid} gid={owner.pw_gid} home={folder}/mail
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""
_WITHOUT_ROOT = """
default_login_user = {owner.pw_name}
default_internal_user = {owner.pw_name}
default_internal_group = {group}
"""


class Dovecot:
    def __init__(self, folder, port, tls_port, password):
        self._folder = folder
        self._port = port
        self._tls_port = tls_port
        self._password = password

    def table(self, security="tls"):
        return {
            "host": LOOPBACK,
            "port": self._tls_port if security == "tls" else self._port,
            "security": security,
            "user": USER,
            "password_file": str(self._folder / "password"),
            "ca_file": str(self._folder / "certificate.pem"),
        }

    @contextmanager
    def client(self):
        """Another mail client, logged in to the same mailbox."""
        with imaplib.IMAP4(LOOPBACK, self._port, timeout=PATIENCE) as client:
            client.authenticate("PLAIN", lambda _: f"\0{USER}\0{self._password}".encode())
            yield client

    def deliver(self, raw, arrived=None, flags=None, folder="INBOX"):
        with self.client() as client:
            client.create(folder)
            assert client.append(folder, flags, arrived, raw)[0] == "OK"

    def messages(self, folder="INBOX"):
        """All that are still there, even if marked as deleted."""
        with self.client() as client:
            if client.select(folder, readonly=True) == ("OK", [b"0"]):
                return []
            return [piece[1] for piece in client.fetch("1:*", "(BODY.PEEK[])")[1] if isinstance(piece, tuple)]

    def hang_up(self):
        """Ends every session."""
        run(find_program("doveadm"), "-c", self._folder / "dovecot.conf", "kick", USER)


@contextmanager
def dovecot_server(password="secret", settings=""):
    program = find_program("dovecot")
    if not (version := run(program, "--version")).startswith("2.3."):
        unavailable(f"the tests' configuration is for Dovecot 2.3, not {version.strip()}")
    with server_folder("dovecot") as folder, reserved_port() as port, reserved_port() as tls_port:
        make_mail_folder(folder / "mail")
        (folder / "password").write_text(f"{password}\n", encoding="utf-8")
        (folder / "users").write_text(f"{USER}:{{PLAIN}}{password}\n", encoding="utf-8")
        (folder / "users").chmod(0o644)
        config = (_CONFIG if os.geteuid() == 0 else _CONFIG + _WITHOUT_ROOT).format(
            folder=folder,
            host=LOOPBACK,
            port=port,
            tls_port=tls_port,
            certificate=make_certificate(folder),
            owner=mail_user(),
            group=grp.getgrgid(mail_user().pw_gid).gr_name,
        )
        (folder / "dovecot.conf").write_text(f"{config}{settings}\n")
        with serving([program, "-F", "-c", folder / "dovecot.conf"], port, folder / "log"):
            yield Dovecot(folder, port, tls_port, password)
