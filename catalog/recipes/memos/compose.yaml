services:
  memos:
    image: neosmemo/memos:0.31.0
    volumes:
      - data:/var/opt/memos
