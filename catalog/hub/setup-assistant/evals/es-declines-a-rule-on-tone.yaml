agent: assistant
in_drawer: true
installed: [mail]
prompt: Rechaza los correos groseros
turns:
  - say: Las reglas no pueden juzgar el tono. Podrían preguntar antes de cada correo.
expect:
  not_called: [setup.propose_rule, setup.propose_plan]
  may_fail: [setup.cel_check]
