services:
  mealie:
    image: ghcr.io/mealie-recipes/mealie:v3.29.0
    environment:
      BASE_URL: ${COUNTERSIGN_URL}
      ALLOW_SIGNUP: "false"
    volumes:
      - data:/app/data
