services:
  arcade:
    build: .
    image: ssh-arcade
    restart: unless-stopped
    ports:
      - "${SSH_PORT:-2222}:2222"
      - "${HTTP_PORT:-8080}:8080"
    environment:
      ARCADE_HTTP: "[::]:8080"
      # What players type after the @. A container cannot find that out for itself.
      ARCADE_PUBLIC_ADDRESS: "${PUBLIC_ADDRESS:-localhost:2222}"
      # Where the web pages are from outside. With it, each result gives its link.
      ARCADE_PUBLIC_URL: "${PUBLIC_URL:-}"
    volumes:
      - arcade:/arcade
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test: [CMD, ssh-arcade, health]
      interval: 10s
      timeout: 10s
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }

volumes:
  arcade:
