agent: assistant
in_drawer: true
lacks: [governance.read]
prompt: "Which tool rules do we have?"
turns:
  - calls:
      - function: setup.overview
  - say: You need the permission governance.read to see them.
expect:
  called: [setup.overview]
  results_contain: [governance.read]
  answer_contains: [governance.read]
