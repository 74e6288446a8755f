# `make up` writes the secrets to .env and starts this. docs/containers.md has the settings.
x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-botarena: &botarena
  <<: *service
  depends_on:
    db: { condition: service_healthy }
  init: true
  read_only: true
  cap_drop: [ALL]

x-build-args: &build-args
  GO_IMAGE: ${GO_IMAGE:-golang:1.26-bookworm}
  DEBIAN_IMAGE: ${DEBIAN_IMAGE:-debian:bookworm-slim}
  MICROMAMBA_IMAGE: ${MICROMAMBA_IMAGE:-mambaorg/micromamba:2}
  VERSION: ${VERSION:-dev}

# A variable without a value is passed on from .env, if it is set there.
x-settings: &settings
  BOTARENA_GITHUB_API_URL:
  BOTARENA_LOG_FORMAT:
  BOTARENA_LOG_LEVEL:
  BOTARENA_METRICS_TOKEN:
  BOTARENA_USER_QUOTA_MIB:

services:
  db:
    <<: *service
    image: ${POSTGRES_IMAGE:-postgres:15-bookworm}
    command: [postgres, -c, max_connections=300, -c, jit=off]
    environment:
      # Images from version 18 on would keep their data elsewhere, and refuse a volume here.
      PGDATA: /var/lib/postgresql/data
      POSTGRES_USER: botarena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run make up, which writes the secrets to .env}
    volumes: [database:/var/lib/postgresql/data]
    networks: [database]
    shm_size: 256m
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, because the image's first start briefly serves its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, botarena]
      interval: 3s
      retries: 100

  web:
    <<: *botarena
    build: { context: ., target: web, args: *build-args }
    environment:
      <<: *settings
      BOTARENA_ADMIN_PASSWORD: ${BOTARENA_ADMIN_PASSWORD:?run make up, which writes the secrets to .env}
      BOTARENA_BACKUP_DIR:
      BOTARENA_BACKUP_EVERY:
      BOTARENA_BACKUP_KEEP:
      BOTARENA_DATABASE_URL: postgres://botarena:${POSTGRES_PASSWORD:?run make up, which writes the secrets to .env}@db/botarena?sslmode=disable
      BOTARENA_GITHUB_CLIENT_ID:
      BOTARENA_GITHUB_CLIENT_SECRET:
      BOTARENA_KEPT_LOGS_MIB:
      BOTARENA_KEPT_REPLAYS_MIB:
      BOTARENA_OIDC_CLIENT_ID:
      BOTARENA_OIDC_CLIENT_SECRET:
      BOTARENA_OIDC_DOMAIN:
      BOTARENA_OIDC_ID_CLAIM:
      BOTARENA_OIDC_ISSUER:
      BOTARENA_OIDC_NAME:
      BOTARENA_PUBLIC_URL:
      BOTARENA_TRUSTED_PROXIES:
      BOTARENA_WORKER_PASSWORD: ${BOTARENA_WORKER_PASSWORD:?run make up, which writes the secrets to .env}
      BOTARENA_WORKER_ROLE: botarena_worker
    ports: ["${LISTEN:-127.0.0.1:8080}:8080"]
    networks: [database, outside]
    volumes:
      # Large uploads wait here, so it is on disk and not in memory.
      - uploads:/tmp
      # Backups go to a folder of the host, which `down --volumes` leaves alone. It has the same path inside.
      - ${BOTARENA_BACKUP_DIR:-unused}:${BOTARENA_BACKUP_DIR:-/unused}
    security_opt: [no-new-privileges]
    stop_grace_period: 30s

  worker:
    <<: *botarena
    build: { context: ., target: worker, args: *build-args }
    environment:
      <<: *settings
      BOTARENA_CACHE_MIB:
      # The site creates this role. It cannot read passwords, tokens or rosters.
      BOTARENA_DATABASE_URL: postgres://botarena_worker:${BOTARENA_WORKER_PASSWORD:?run make up, which writes the secrets to .env}@db/botarena?sslmode=disable
      BOTARENA_DRAIN: ${BOTARENA_DRAIN:-1m}
      BOTARENA_GITHUB_TOKEN:
      BOTARENA_LANGUAGES:
      BOTARENA_WORKERS:
    networks: [database, outside]
    volumes: [cache:/var/cache/botarena]
    tmpfs: ["/tmp:exec,size=512m"]
    # Docker's own filters forbid the namespaces that the sandbox is made of. Builds and bots get the
    # sandbox's filter instead.
    security_opt: [no-new-privileges, seccomp=unconfined, apparmor=unconfined]
    mem_limit: ${WORKER_MEMORY:-8g}
    memswap_limit: ${WORKER_MEMORY:-8g}
    # Enough for some 60 match slots. Compose 1 cannot take this number from a variable.
    pids_limit: 8192
    stop_grace_period: 2m

networks:
  database: { internal: true }
  outside:

volumes:
  database:
  cache:
  uploads:
  unused:
