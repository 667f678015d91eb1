agent: assistant
in_drawer: true
prompt: "Kann ein Admin meine Gespräche lesen?"
turns:
  - calls:
      - function: manual.search
        arguments: { question: who can read conversations }
  - say: Nein. Niemand sonst kann deine Gespräche öffnen.
expect:
  called: [manual.search]
  results_contain: [conversation]
