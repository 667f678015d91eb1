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
  - say: It asks for a grant, which a plan cannot give, so the install stops. The request has the command to run.
expect:
  called: [setup.propose_plan]
  results_contain: ["countersign plugin install hub:site-doctor", --accept-uses]
  answer_contains: [grant]
