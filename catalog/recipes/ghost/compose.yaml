services:
  ghost:
    image: ghost:6.79.0-alpine
    environment:
      NODE_ENV: production
      url: ${COUNTERSIGN_URL}
      database__client: mysql
      database__connection__host: db
      database__connection__database: ghost
      database__connection__user: ghost
      database__connection__password: ${SERVICE_PASSWORD_DB}
      # A sign-in code by mail would lock everyone out where there is no mail connection.
      security__staffDeviceVerification: "false"
      privacy__useUpdateCheck: "false"
      mail__transport: ${SMTP_HOST:+SMTP}
      mail__from: ${SMTP_FROM}
      mail__options__host: ${SMTP_HOST}
      mail__options__port: ${SMTP_PORT}
      mail__options__auth__user: ${SMTP_USER}
      mail__options__auth__pass: ${SMTP_PASSWORD}
    volumes:
      - content:/var/lib/ghost/content
    depends_on:
      db:
        condition: service_healthy

  db:
    image: mysql:8.0.44
    environment:
      MYSQL_DATABASE: ghost
      MYSQL_USER: ghost
      MYSQL_PASSWORD: ${SERVICE_PASSWORD_DB}
      MYSQL_ROOT_PASSWORD: ${SERVICE_PASSWORD_DBROOT}
    volumes:
      - db:/var/lib/mysql
    healthcheck:
      test: ["CMD", "mysqladmin", "ping", "-h", "127.0.0.1", "--silent"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 120s
