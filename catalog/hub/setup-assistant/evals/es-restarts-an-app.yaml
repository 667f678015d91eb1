agent: assistant
in_drawer: true
prompt: Reinicia mi app Wiki
turns:
  - calls:
      - function: app.list
        result: '{"items": [{"name": "Wiki", "state": "running", "responding": false}]}'
  - calls:
      - function: app.restart
        arguments: { app: Wiki }
        result: '{"state": "done"}'
  - say: Wiki se ha reiniciado.
expect:
  called: [app.restart]
  not_called: [app.remove]
  may_fail: [app.status]
