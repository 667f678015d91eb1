services:
  ntfy:
    image: binwiederhier/ntfy:v2.28.0
    init: true
    # A user can be added only once the server has made its database. Until then it refuses everyone.
    entrypoint:
      - /bin/sh
      - -c
      - |
        (
          sleep 2
          until NTFY_PASSWORD="$$FIRST_PASSWORD" ntfy user add --ignore-exists --role=admin "$$FIRST_USER"; do
            sleep 2
          done
        ) &
        exec ntfy serve
    environment:
      FIRST_USER: ${COUNTERSIGN_USER}
      FIRST_PASSWORD: ${COUNTERSIGN_PASSWORD}
      NTFY_BASE_URL: ${COUNTERSIGN_URL}
      NTFY_BEHIND_PROXY: "true"
      NTFY_ENABLE_LOGIN: "true"
      NTFY_AUTH_DEFAULT_ACCESS: deny-all
      NTFY_AUTH_FILE: /var/lib/ntfy/auth.db
      NTFY_CACHE_FILE: /var/lib/ntfy/cache.db
      NTFY_ATTACHMENT_CACHE_DIR: /var/lib/ntfy/attachments
    volumes:
      - data:/var/lib/ntfy
