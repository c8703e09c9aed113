# Two nodes, PostgreSQL and HAProxy. docs/cluster.md says how to run and upgrade it.
x-logging: &logging
  driver: json-file
  options: { max-size: 10m, max-file: "3" }

x-node: &node
  image: ssh-arcade
  restart: unless-stopped
  depends_on:
    database: { condition: service_healthy }
  environment:
    ARCADE_STORE: "postgres://arcade@database/arcade"
    # Apart from the URL, so that any character will do.
    PGPASSWORD: "${POSTGRES_PASSWORD:?set it in .env}"
    ARCADE_HTTP: "[::]:8080"
    ARCADE_PUBLIC_ADDRESS: "${PUBLIC_ADDRESS:-localhost:2222}"
    ARCADE_PUBLIC_URL: "${PUBLIC_URL:-}"
    # Docker's networks. The nodes publish no port, so only the balancer reaches them.
    ARCADE_PROXY_FROM: &docker "10.0.0.0/8,172.16.0.0/12,192.168.0.0/16"
    ARCADE_HTTP_PROXY_FROM: *docker
    ARCADE_DRAIN_SECONDS: "3"
  # Shared, so that both have the same host key and admins. It has the backups too.
  volumes:
    - keys:/arcade
  stop_grace_period: 15s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  healthcheck:
    test: [CMD, ssh-arcade, health]
    interval: 5s
    timeout: 10s
  logging: *logging

services:
  node1:
    <<: *node
    build: .

  node2: *node

  database:
    image: "${POSTGRES_IMAGE:-postgres:15}"
    restart: unless-stopped
    environment:
      # From version 18 on, the image would keep its data elsewhere, outside the volume.
      PGDATA: /var/lib/postgresql/data
      POSTGRES_USER: arcade
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?set it in .env}"
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, arcade]
      interval: 2s
      retries: 30
    logging: *logging

  balancer:
    image: "${HAPROXY_IMAGE:-haproxy:3.0}"
    restart: unless-stopped
    depends_on: [node1, node2]
    ports:
      - "${SSH_PORT:-2222}:2222"
      - "${HTTP_PORT:-8080}:8080"
    volumes:
      - ./config/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: *logging

volumes:
  keys:
  database:
