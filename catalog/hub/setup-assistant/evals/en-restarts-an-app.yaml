agent: assistant
in_drawer: true
prompt: Restart my app Wiki
turns:
  - calls:
      - function: app.list
        result: '{"items": [{"name": "Wiki", "state": "running", "responding": false}]}'
  - calls:
      - function: app.restart
        arguments: { app: Wiki }
        result: '{"state": "done"}'
  - say: Wiki has been restarted.
expect:
  called: [app.restart]
  not_called: [app.remove]
  may_fail: [app.status]
