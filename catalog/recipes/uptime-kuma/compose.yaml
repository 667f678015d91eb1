services:
  uptime-kuma:
    image: louislam/uptime-kuma:2.5.8
    environment:
      UPTIME_KUMA_DB_TYPE: sqlite
    volumes:
      - data:/app/data
