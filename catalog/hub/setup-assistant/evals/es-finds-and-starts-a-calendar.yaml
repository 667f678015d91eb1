agent: assistant
in_drawer: true
prompt: Necesitamos un calendario familiar
turns:
  - calls:
      - function: catalog.search
        arguments: { query: calendario familiar }
  - calls:
      - function: app.start
        arguments: { recipe: radicale }
  - say: Radicale está en marcha. Su página muestra la dirección y la contraseña.
expect:
  called: [catalog.search, app.start]
  may_fail: [app.status]
  results_contain: [radicale]
  answer_contains: [Radicale]
