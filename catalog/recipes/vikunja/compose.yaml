services:
  vikunja:
    image: vikunja/vikunja:2.7.1
    # The image lacks both folders, so new volumes belong to root and its own user could not write to them.
    user: "0:0"
    environment:
      VIKUNJA_SERVICE_PUBLICURL: ${COUNTERSIGN_URL}/
      VIKUNJA_SERVICE_SECRET: ${SERVICE_PASSWORD_64_KEY}
      VIKUNJA_DATABASE_TYPE: sqlite
      VIKUNJA_DATABASE_PATH: /db/vikunja.db
      VIKUNJA_FILES_BASEPATH: /app/vikunja/files
    volumes:
      - db:/db
      - files:/app/vikunja/files
