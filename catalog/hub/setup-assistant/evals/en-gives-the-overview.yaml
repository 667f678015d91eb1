agent: assistant
in_drawer: true
installed: [mail]
prompt: "What is set up here, and what should I do next?"
turns:
  - calls:
      - function: setup.overview
  - say: The plugin mail is installed and still needs its connection. Mend that first.
expect:
  called: [setup.overview]
  not_called: [setup.propose_plan]
  results_contain: [needs the connection]
  answer_contains: [mail]
