services:
  stirling-pdf:
    image: stirlingtools/stirling-pdf:3.5.0
    environment:
      SECURITY_ENABLELOGIN: "true"
      SECURITY_INITIALLOGIN_USERNAME: ${COUNTERSIGN_USER}
      SECURITY_INITIALLOGIN_PASSWORD: ${COUNTERSIGN_PASSWORD}
      SYSTEM_ENABLEANALYTICS: "false"
    volumes:
      - configs:/configs
      - custom:/customFiles
      - pipeline:/pipeline
      - storage:/storage
