services:
  linkding:
    image: sissbruecker/linkding:1.47.0
    environment:
      LD_SUPERUSER_NAME: ${COUNTERSIGN_USER}
      LD_SUPERUSER_PASSWORD: ${COUNTERSIGN_PASSWORD}
      LD_CSRF_TRUSTED_ORIGINS: ${COUNTERSIGN_URL}
    volumes:
      - data:/etc/linkding/data
