services:
  jellyfin:
    image: jellyfin/jellyfin:12.4
    environment:
      JELLYFIN_PublishedServerUrl: ${COUNTERSIGN_URL}
    volumes:
      - config:/config
      - cache:/cache
      - media:/media
