services:
  actual:
    image: actualbudget/actual-server:26.11.0
    volumes:
      - data:/data
