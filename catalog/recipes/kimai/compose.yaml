services:
  kimai:
    image: kimai/kimai2:2.71.0
    environment:
      # Kimai always names this login "admin".
      ADMINMAIL: ${COUNTERSIGN_USER}@example.com
      ADMINPASS: ${COUNTERSIGN_PASSWORD}
      APP_SECRET: ${SERVICE_PASSWORD_64_KEY}
      TRUSTED_HOSTS: ${COUNTERSIGN_HOSTNAME}|localhost|127.0.0.1
      TRUSTED_PROXIES: 127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      DATABASE_URL: mysql://kimai:${SERVICE_PASSWORD_DB}@db:3306/kimai?charset=utf8mb4&serverVersion=8.4.11
    volumes:
      - data:/opt/kimai/var/data
      - plugins:/opt/kimai/var/plugins
    depends_on:
      db:
        condition: service_healthy

  db:
    image: mysql:8.4.11
    environment:
      MYSQL_DATABASE: kimai
      MYSQL_USER: kimai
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
