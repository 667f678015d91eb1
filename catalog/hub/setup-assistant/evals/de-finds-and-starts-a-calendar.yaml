agent: assistant
in_drawer: true
prompt: Wir brauchen einen Familienkalender
turns:
  - calls:
      - function: catalog.search
        arguments: { query: Familienkalender }
  - calls:
      - function: app.start
        arguments: { recipe: radicale }
  - say: Radicale läuft. Adresse und Passwort stehen auf seiner Seite.
expect:
  called: [catalog.search, app.start]
  may_fail: [app.status]
  results_contain: [radicale]
  answer_contains: [Radicale]
