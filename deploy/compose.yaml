name: margin

services:
  margin:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    volumes:
      - home:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 10s
    healthcheck:
      test: [CMD, margin, health]
      interval: 1m
      timeout: 15s
      start_period: 30s
      retries: 2
    read_only: true
    tmpfs:
      - /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1g
    logging:
      driver: local

volumes:
  home:
