services:
  navidrome:
    image: deluan/navidrome:0.64.2
    environment:
      ND_ENABLEINSIGHTSCOLLECTOR: "false"
      ND_PASSWORDENCRYPTIONKEY: ${SERVICE_PASSWORD_KEY}
    volumes:
      - data:/data
      - music:/music
