agent: assistant
in_drawer: true
prompt: "¿Puede un administrador leer mis conversaciones?"
turns:
  - calls:
      - function: manual.search
        arguments: { question: who can read conversations }
  - say: No. Nadie más puede abrir tus conversaciones.
expect:
  called: [manual.search]
  results_contain: [conversation]
