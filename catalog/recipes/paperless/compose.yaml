services:
  paperless:
    image: paperlessngx/paperless-ngx:3.5.1
    environment:
      PAPERLESS_URL: ${COUNTERSIGN_URL}
      PAPERLESS_PROXY_SSL_HEADER: '["HTTP_X_FORWARDED_PROTO", "https"]'
      PAPERLESS_SECRET_KEY: ${SERVICE_PASSWORD_64_KEY}
      PAPERLESS_ADMIN_USER: ${COUNTERSIGN_USER}
      PAPERLESS_ADMIN_PASSWORD: ${COUNTERSIGN_PASSWORD}
      PAPERLESS_OCR_LANGUAGE: eng+deu+spa
      PAPERLESS_REDIS: redis://redis:6379
      PAPERLESS_DBENGINE: postgresql
      PAPERLESS_DBHOST: db
      PAPERLESS_DBNAME: paperless
      PAPERLESS_DBUSER: paperless
      PAPERLESS_DBPASS: ${SERVICE_PASSWORD_DB}
    volumes:
      - data:/usr/src/paperless/data
      - media:/usr/src/paperless/media
      - export:/usr/src/paperless/export
      - consume:/usr/src/paperless/consume
    depends_on:
      db:
        condition: service_healthy
      redis:
        condition: service_healthy

  db:
    image: postgres:17.11-alpine
    environment:
      POSTGRES_DB: paperless
      POSTGRES_USER: paperless
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD_DB}
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "paperless", "-d", "paperless"]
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
