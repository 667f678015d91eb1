services:
  nextcloud:
    image: nextcloud:34.0.5-apache
    # Nextcloud wants the sender's address in two parts, and says "ssl" for "tls".
    entrypoint:
      - /bin/sh
      - -c
      - |
        export MAIL_FROM_ADDRESS="$${SENDER%@*}" MAIL_DOMAIN="$${SENDER##*@}"
        if [ "$$SECURITY" = tls ]; then export SMTP_SECURE=ssl; fi
        exec /entrypoint.sh apache2-foreground
    environment:
      NEXTCLOUD_ADMIN_USER: ${COUNTERSIGN_USER}
      NEXTCLOUD_ADMIN_PASSWORD: ${COUNTERSIGN_PASSWORD}
      NEXTCLOUD_TRUSTED_DOMAINS: ${COUNTERSIGN_HOSTNAME}
      POSTGRES_HOST: db
      POSTGRES_DB: nextcloud
      POSTGRES_USER: nextcloud
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD_DB}
      APACHE_DISABLE_REWRITE_IP: "1"
      OVERWRITEHOST: ${COUNTERSIGN_HOST}
      OVERWRITECLIURL: ${COUNTERSIGN_URL}
      TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
      SMTP_HOST: ${SMTP_HOST}
      SMTP_PORT: ${SMTP_PORT}
      SMTP_NAME: ${SMTP_USER}
      SMTP_PASSWORD: ${SMTP_PASSWORD}
      SENDER: ${SMTP_FROM}
      SECURITY: ${SMTP_SECURITY}
    volumes:
      - nextcloud:/var/www/html
    depends_on:
      db:
        condition: service_healthy

  # Reminders, clean-up and other work in the background.
  cron:
    image: nextcloud:34.0.5-apache
    init: true
    entrypoint:
      - /bin/sh
      - -c
      - |
        export MAIL_FROM_ADDRESS="$${SENDER%@*}" MAIL_DOMAIN="$${SENDER##*@}"
        if [ "$$SECURITY" = tls ]; then export SMTP_SECURE=ssl; fi
        exec /cron.sh
    environment:
      OVERWRITEHOST: ${COUNTERSIGN_HOST}
      OVERWRITECLIURL: ${COUNTERSIGN_URL}
      TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
      SMTP_HOST: ${SMTP_HOST}
      SMTP_PORT: ${SMTP_PORT}
      SMTP_NAME: ${SMTP_USER}
      SMTP_PASSWORD: ${SMTP_PASSWORD}
      SENDER: ${SMTP_FROM}
      SECURITY: ${SMTP_SECURITY}
    volumes:
      - nextcloud:/var/www/html
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:17.11-alpine
    environment:
      POSTGRES_DB: nextcloud
      POSTGRES_USER: nextcloud
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD_DB}
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "nextcloud", "-d", "nextcloud"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 60s
