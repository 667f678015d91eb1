services:
  vaultwarden:
    image: vaultwarden/server:1.37.5
    # Vaultwarden has its own words for two of the mail security choices.
    command:
      - /bin/sh
      - -c
      - |
        case "$$SMTP_SECURITY" in
          tls) export SMTP_SECURITY=force_tls ;;
          none) export SMTP_SECURITY=off ;;
        esac
        exec /start.sh
    environment:
      DOMAIN: ${COUNTERSIGN_URL}
      IP_HEADER: X-Forwarded-For
      SMTP_HOST: ${SMTP_HOST}
      SMTP_PORT: ${SMTP_PORT}
      SMTP_USERNAME: ${SMTP_USER}
      SMTP_PASSWORD: ${SMTP_PASSWORD}
      SMTP_FROM: ${SMTP_FROM}
      SMTP_SECURITY: ${SMTP_SECURITY}
    volumes:
      - data:/data
