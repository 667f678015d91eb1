services:
  bookstack:
    image: linuxserver/bookstack:26.09.3
    # Replaces BookStack's well-known first login before it serves a page. Later starts change nothing.
    entrypoint:
      - /bin/sh
      - -c
      - |
        set -e
        mkdir -p /custom-cont-init.d
        cat > /custom-cont-init.d/first-login <<'END'
        #!/bin/bash
        s6-setuidgid abc php /app/www/artisan bookstack:create-admin --initial \
          --name=Admin --email="$$FIRST_USER" --password="$$FIRST_PASSWORD"
        END
        chmod 755 /custom-cont-init.d/first-login
        exec /init
    environment:
      FIRST_USER: ${COUNTERSIGN_USER}
      FIRST_PASSWORD: ${COUNTERSIGN_PASSWORD}
      APP_URL: ${COUNTERSIGN_URL}
      APP_KEY: base64:${SERVICE_REALBASE64_32_KEY}
      APP_PROXIES: "*"
      AVATAR_URL: "false"
      DB_HOST: db
      DB_PORT: "3306"
      DB_DATABASE: bookstack
      DB_USERNAME: bookstack
      DB_PASSWORD: ${SERVICE_PASSWORD_DB}
      MAIL_DRIVER: ${SMTP_HOST:+smtp}
      MAIL_HOST: ${SMTP_HOST}
      MAIL_PORT: ${SMTP_PORT}
      MAIL_USERNAME: ${SMTP_USER}
      MAIL_PASSWORD: ${SMTP_PASSWORD}
      MAIL_FROM: ${SMTP_FROM}
    volumes:
      - config:/config
    depends_on:
      db:
        condition: service_healthy

  db:
    image: mariadb:11.4.13
    environment:
      MARIADB_AUTO_UPGRADE: "1"
      MARIADB_DATABASE: bookstack
      MARIADB_USER: bookstack
      MARIADB_PASSWORD: ${SERVICE_PASSWORD_DB}
      MARIADB_ROOT_PASSWORD: ${SERVICE_PASSWORD_DBROOT}
    volumes:
      - db:/var/lib/mysql
    healthcheck:
      test: ["CMD", "healthcheck.sh", "--connect", "--innodb_initialized"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 60s
