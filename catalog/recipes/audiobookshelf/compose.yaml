services:
  audiobookshelf:
    image: advplyr/audiobookshelf:2.37.1
    volumes:
      - config:/config
      - metadata:/metadata
      - audiobooks:/audiobooks
      - podcasts:/podcasts
      - ebooks:/ebooks
