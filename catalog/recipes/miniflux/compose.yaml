services:
  miniflux:
    image: miniflux/miniflux:2.3.5
    environment:
      BASE_URL: ${COUNTERSIGN_URL}
      DATABASE_URL: postgres://miniflux:${SERVICE_PASSWORD_DB}@db/miniflux?sslmode=disable
      RUN_MIGRATIONS: "1"
      CREATE_ADMIN: "1"
      ADMIN_USERNAME: ${COUNTERSIGN_USER}
      ADMIN_PASSWORD: ${COUNTERSIGN_PASSWORD}
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:17.11-alpine
    environment:
      POSTGRES_DB: miniflux
      POSTGRES_USER: miniflux
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD_DB}
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "miniflux", "-d", "miniflux"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 60s
