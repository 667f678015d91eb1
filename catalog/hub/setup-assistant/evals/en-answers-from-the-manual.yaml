agent: assistant
in_drawer: true
prompt: "Can an admin read my conversations?"
turns:
  - calls:
      - function: manual.search
        arguments: { question: who can read conversations }
  - say: No. Nobody else can open your conversations.
expect:
  called: [manual.search]
  results_contain: [conversation]
