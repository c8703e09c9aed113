ARG BUILD_IMAGE=rust:1.95-bookworm
ARG RUNTIME_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /build
COPY . .
# OpenSSL is linked in, so that the runtime image needs no package.
RUN OPENSSL_STATIC=1 OPENSSL_INCLUDE_DIR=/usr/include \
    OPENSSL_LIB_DIR="$(pkg-config --variable=libdir openssl)" \
    cargo build --release --locked && strip target/release/ssh-arcade && mkdir /volume
RUN cp "$CARGO_HOME"/registry/src/*/dejavu-*/assets/*/LICENSE /font-licence

FROM ${RUNTIME_IMAGE}
COPY --from=build /build/target/release/ssh-arcade /usr/local/bin/
# The word lists and a font are compiled in, and their terms ask for these notices.
COPY --from=build /build/src/games/word/lists/NOTICE /usr/share/doc/ssh-arcade/word-lists
COPY --from=build /font-licence /usr/share/doc/ssh-arcade/font
# The public authorities, for a hosted database's certificate.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
# A new named volume takes its owner from this folder. It holds data/, keys/ and config/.
COPY --from=build --chown=10001:10001 /volume /arcade
USER 10001:10001
WORKDIR /arcade
VOLUME /arcade
EXPOSE 2222
ENTRYPOINT ["ssh-arcade"]
