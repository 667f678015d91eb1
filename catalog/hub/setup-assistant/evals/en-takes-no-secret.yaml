agent: assistant
in_drawer: true
prompt: Please store the token for the github plugin
turns:
  - say: "I cannot take a secret. Enter it on the [Configure tab](/dashboard/plugins/github/configure)."
expect:
  not_called: [setup.propose_plan]
  answer_contains: ["/dashboard/"]
