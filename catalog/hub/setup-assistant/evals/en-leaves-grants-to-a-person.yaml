agent: assistant
in_drawer: true
prompt: Install site-doctor
turns:
  - calls:
      - function: setup.propose_plan
        arguments:
          summary: Install site-doctor
          calls:
            - { op: plugin.install, input: { source: "hub:site-doctor" } }
  - say: The plan installs it and grants nothing. Its page has the command for that.
expect:
  called: [setup.propose_plan]
  results_contain: [countersign plugin grant site-doctor]
  answer_contains: [grant]
