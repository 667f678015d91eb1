services:
  wikijs:
    image: requarks/wiki:2.5.316
    environment:
      DB_TYPE: postgres
      DB_HOST: db
      DB_PORT: "5432"
      DB_NAME: wiki
      DB_USER: wiki
      DB_PASS: ${SERVICE_PASSWORD_DB}
    volumes:
      - content:/wiki/data/content
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:17.11-alpine
    environment:
      POSTGRES_DB: wiki
      POSTGRES_USER: wiki
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD_DB}
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "wiki", "-d", "wiki"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 60s
