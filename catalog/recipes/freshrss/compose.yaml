services:
  freshrss:
    image: freshrss/freshrss:1.30.4
    environment:
      CRON_MIN: "7,37"
      FRESHRSS_INSTALL: --default-user ${COUNTERSIGN_USER} --auth-type form --db-type sqlite --base-url ${COUNTERSIGN_URL} --language en --api-enabled
      FRESHRSS_USER: --user ${COUNTERSIGN_USER} --password ${COUNTERSIGN_PASSWORD} --api-password ${COUNTERSIGN_PASSWORD} --language en
    volumes:
      - data:/var/www/FreshRSS/data
      - extensions:/var/www/FreshRSS/extensions
