"""Joins standard input and output to a visit through paramiko: PORT COMMAND [KEY]."""

import os
import sys
import threading

import paramiko

port, command, *key = sys.argv[1:]
transport = paramiko.Transport(("127.0.0.1", int(port)))
transport.start_client()
if key:
    kinds = {"ed25519": paramiko.Ed25519Key, "ecdsa": paramiko.ECDSAKey, "rsa": paramiko.RSAKey}
    transport.auth_publickey("play", kinds[os.path.basename(key[0])].from_private_key_file(key[0]))
else:
    transport.auth_interactive_dumb("play")
channel = transport.open_session()
channel.get_pty("xterm")
channel.exec_command(command)


def type_on():
    while keys := os.read(0, 1024):
        channel.sendall(keys)


threading.Thread(target=type_on, daemon=True).start()
while output := channel.recv(4096):
    os.write(1, output)
sys.exit(channel.recv_exit_status())
