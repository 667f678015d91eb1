services:
  immich:
    image: ghcr.io/immich-app/immich-server:v3.4.1
    environment:
      DB_HOSTNAME: db
      DB_USERNAME: postgres
      DB_PASSWORD: ${SERVICE_PASSWORD_DB}
      DB_DATABASE_NAME: immich
      REDIS_HOSTNAME: redis
    volumes:
      - library:/data
    depends_on:
      db:
        condition: service_healthy
      redis:
        condition: service_healthy

  # Immich looks for this service by this name.
  immich-machine-learning:
    image: ghcr.io/immich-app/immich-machine-learning:v3.4.1
    volumes:
      - models:/cache

  db:
    image: ghcr.io/immich-app/postgres:14-vectorchord0.4.3-pgvectors0.2.0
    shm_size: 128mb
    environment:
      POSTGRES_DB: immich
      POSTGRES_USER: postgres
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD_DB}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "postgres", "-d", "immich"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 60s

  redis:
    image: valkey/valkey:9.0.8-alpine
    volumes:
      - redis:/data
    healthcheck:
      test: ["CMD-SHELL", "valkey-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 10s
