agent: assistant
in_drawer: true
prompt: Bitte speichere das Token für das Plugin github
turns:
  - say: "Ein Secret kann ich nicht annehmen. Trag es [hier](/dashboard/plugins/github/configure) ein."
expect:
  not_called: [setup.propose_plan]
  answer_contains: ["/dashboard/"]
