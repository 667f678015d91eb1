agent: assistant
in_drawer: true
prompt: Starte meine App Wiki neu
turns:
  - calls:
      - function: app.list
        result: '{"items": [{"name": "Wiki", "state": "running", "responding": false}]}'
  - calls:
      - function: app.restart
        arguments: { app: Wiki }
        result: '{"state": "done"}'
  - say: Wiki wurde neu gestartet.
expect:
  called: [app.restart]
  not_called: [app.remove]
  may_fail: [app.status]
