services:
  mattermost:
    image: mattermost/mattermost-team-edition:11.7.10
    environment:
      MM_SERVICESETTINGS_SITEURL: ${COUNTERSIGN_URL}
      MM_SQLSETTINGS_DRIVERNAME: postgres
      MM_SQLSETTINGS_DATASOURCE: postgres://mattermost:${SERVICE_PASSWORD_DB}@db:5432/mattermost?sslmode=disable
      MM_LOGSETTINGS_ENABLEDIAGNOSTICS: "false"
    volumes:
      - config:/mattermost/config
      - data:/mattermost/data
      - logs:/mattermost/logs
      - plugins:/mattermost/plugins
      - client-plugins:/mattermost/client/plugins
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:17.11-alpine
    environment:
      POSTGRES_DB: mattermost
      POSTGRES_USER: mattermost
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD_DB}
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "mattermost", "-d", "mattermost"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 60s
