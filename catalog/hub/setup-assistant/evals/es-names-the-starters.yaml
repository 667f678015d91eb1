agent: assistant
in_drawer: true
prompt: "¿Qué puedo probar primero?"
turns:
  - calls:
      - function: setup.first_jobs
  - say: "Prueba site-doctor. Antes hay que instalarlo, y también net-diag."
expect:
  called: [setup.first_jobs]
  results_contain: ["hub:net-diag"]
  answer_contains: [site-doctor]
