agent: assistant
in_drawer: true
installed: [mail]
prompt: "¿Qué hay configurado aquí y qué debería hacer ahora?"
turns:
  - calls:
      - function: setup.overview
  - say: El plugin mail está instalado y aún necesita su conexión.
expect:
  called: [setup.overview]
  not_called: [setup.propose_plan]
  results_contain: [needs the connection]
  answer_contains: [mail]
