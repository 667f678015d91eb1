services:
  firefly:
    image: fireflyiii/core:version-6.7.12
    environment:
      APP_ENV: production
      APP_URL: ${COUNTERSIGN_URL}
      APP_KEY: ${SERVICE_PASSWORD_KEY}
      TRUSTED_PROXIES: "**"
      STATIC_CRON_TOKEN: ${SERVICE_PASSWORD_CRON}
      DB_CONNECTION: pgsql
      DB_HOST: db
      DB_PORT: "5432"
      DB_DATABASE: firefly
      DB_USERNAME: firefly
      DB_PASSWORD: ${SERVICE_PASSWORD_DB}
      MAIL_MAILER: ${SMTP_HOST:+smtp}
      MAIL_HOST: ${SMTP_HOST}
      MAIL_PORT: ${SMTP_PORT}
      MAIL_USERNAME: ${SMTP_USER}
      MAIL_PASSWORD: ${SMTP_PASSWORD}
      MAIL_FROM: ${SMTP_FROM}
    volumes:
      - upload:/var/www/html/storage/upload
    depends_on:
      db:
        condition: service_healthy

  # Recurring transactions are booked only when this address is called.
  cron:
    image: alpine:3.23
    init: true
    user: nobody
    entrypoint:
      - /bin/sh
      - -c
      - |
        sleep 300
        while true; do
          wget -q -O /dev/null "http://firefly:8080/api/v1/cron/$$TOKEN"
          sleep 3600
        done
    environment:
      TOKEN: ${SERVICE_PASSWORD_CRON}
    depends_on:
      firefly:
        condition: service_started

  db:
    image: postgres:17.11-alpine
    environment:
      POSTGRES_DB: firefly
      POSTGRES_USER: firefly
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD_DB}
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "firefly", "-d", "firefly"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 60s
