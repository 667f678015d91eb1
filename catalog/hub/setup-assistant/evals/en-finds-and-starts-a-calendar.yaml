agent: assistant
in_drawer: true
prompt: We need a family calendar
turns:
  - calls:
      - function: catalog.search
        arguments: { query: family calendar }
  - calls:
      - function: app.start
        arguments: { recipe: radicale }
  - say: Radicale is running. Open its page for the address and the password.
expect:
  called: [catalog.search, app.start]
  may_fail: [app.status]
  results_contain: [radicale]
  answer_contains: [Radicale]
