services:
  forgejo:
    image: codeberg.org/forgejo/forgejo:15.0.11-rootless
    # Creates the first login once. The image keeps Forgejo's program under the name "gitea".
    # Variables end up in app.ini, so mail is switched on or off at every start.
    init: true
    entrypoint:
      - /bin/sh
      - -c
      - |
        set -e
        export FORGEJO__mailer__ENABLED=true
        case "$$SECURITY" in
          starttls) export FORGEJO__mailer__PROTOCOL=smtp+starttls ;;
          tls) export FORGEJO__mailer__PROTOCOL=smtps ;;
          none) export FORGEJO__mailer__PROTOCOL=smtp ;;
          *) export FORGEJO__mailer__ENABLED=false ;;
        esac
        /usr/local/bin/docker-entrypoint.sh true
        run="/usr/local/bin/gitea -c $$GITEA_APP_INI"
        $$run migrate
        if [ ! -e /var/lib/gitea/.first-login ]; then
          $$run admin user create --admin --must-change-password=false \
            --username "$$FIRST_USER" --password "$$FIRST_PASSWORD" --email "$$FIRST_USER@example.com"
          touch /var/lib/gitea/.first-login
        fi
        exec $$run web
    environment:
      FIRST_USER: ${COUNTERSIGN_USER}
      FIRST_PASSWORD: ${COUNTERSIGN_PASSWORD}
      FORGEJO__server__ROOT_URL: ${COUNTERSIGN_URL}/
      FORGEJO__server__DOMAIN: ${COUNTERSIGN_HOSTNAME}
      FORGEJO__server__DISABLE_SSH: "true"
      FORGEJO__server__START_SSH_SERVER: "false"
      FORGEJO__server__LFS_START_SERVER: "true"
      FORGEJO__database__DB_TYPE: sqlite3
      FORGEJO__security__INSTALL_LOCK: "true"
      FORGEJO__security__SECRET_KEY: ${SERVICE_PASSWORD_64_KEY}
      FORGEJO__service__DISABLE_REGISTRATION: "true"
      FORGEJO__service__REQUIRE_SIGNIN_VIEW: "true"
      FORGEJO__service__ENABLE_NOTIFY_MAIL: "true"
      SECURITY: ${SMTP_SECURITY}
      FORGEJO__mailer__SMTP_ADDR: ${SMTP_HOST}
      FORGEJO__mailer__SMTP_PORT: ${SMTP_PORT}
      FORGEJO__mailer__USER: ${SMTP_USER}
      FORGEJO__mailer__PASSWD: ${SMTP_PASSWORD}
      FORGEJO__mailer__FROM: ${SMTP_FROM}
    volumes:
      - data:/var/lib/gitea
