services:
  n8n:
    image: n8nio/n8n:2.46.7
    environment:
      N8N_HOST: ${COUNTERSIGN_HOSTNAME}
      N8N_EDITOR_BASE_URL: ${COUNTERSIGN_URL}
      N8N_WEBHOOK_URL: ${COUNTERSIGN_URL}/
      N8N_PROXY_HOPS: "1"
      # Otherwise nobody could sign in where the address is plain HTTP.
      N8N_SECURE_COOKIE: "false"
      N8N_ENCRYPTION_KEY: ${SERVICE_PASSWORD_64_KEY}
      N8N_DIAGNOSTICS_ENABLED: "false"
      N8N_VERSION_NOTIFICATIONS_ENABLED: "false"
    volumes:
      - data:/home/node/.n8n
