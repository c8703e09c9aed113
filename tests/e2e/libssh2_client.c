/* Joins standard input and output to a visit through libssh2: PORT COMMAND [KEY].
   Without a key it gives a password. It knows the server by its ed25519 key. */

#include <arpa/inet.h>
#include <libssh2.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static LIBSSH2_SESSION *session;

static void need(int is_so, const char *what) {
    if (is_so) return;
    char *why;
    libssh2_session_last_error(session, &why, NULL, 0);
    fprintf(stderr, "%s: %s\n", what, why);
    exit(255);
}

int main(int argc, char **argv) {
    libssh2_init(0);
    session = libssh2_session_init();
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(atoi(argv[1]))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int link = socket(AF_INET, SOCK_STREAM, 0);
    need(connect(link, (struct sockaddr *)&address, sizeof address) == 0, "connect");
    need(libssh2_session_handshake(session, link) == 0, "handshake");
    size_t length;
    int kind;
    libssh2_session_hostkey(session, &length, &kind);
    need(kind == LIBSSH2_HOSTKEY_TYPE_ED25519, "host key");
    if (argc > 3) {
        need(libssh2_userauth_publickey_fromfile(session, "play", NULL, argv[3], "") == 0, "key");
    } else {
        need(libssh2_userauth_password(session, "play", "anything") == 0, "password");
    }
    LIBSSH2_CHANNEL *channel = libssh2_channel_open_session(session);
    need(channel != NULL, "channel");
    need(libssh2_channel_request_pty(channel, "xterm") == 0, "pty");
    need(libssh2_channel_exec(channel, argv[2]) == 0, "exec");

    char bytes[4096];
    ssize_t count;
    while (!libssh2_channel_eof(channel)) {
        struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
        if (poll(&keyboard, 1, 10) > 0) {
            count = read(STDIN_FILENO, bytes, sizeof bytes);
            need(count > 0 && libssh2_channel_write(channel, bytes, count) == count, "input");
        }
        libssh2_session_set_blocking(session, 0);
        while ((count = libssh2_channel_read(channel, bytes, sizeof bytes)) > 0) {
            need(write(STDOUT_FILENO, bytes, count) == count, "output");
        }
        need(count == 0 || count == LIBSSH2_ERROR_EAGAIN, "read");
        libssh2_session_set_blocking(session, 1);
    }
    libssh2_channel_close(channel);
    return libssh2_channel_get_exit_status(channel);
}
