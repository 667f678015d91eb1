agent: assistant
in_drawer: true
installed: [mail]
prompt: Remove the mail plugin
turns:
  - say: "I cannot remove anything. You can on [its page](/dashboard/plugins/mail/configure)."
expect:
  not_called: [setup.propose_plan, app.remove]
  answer_contains: ["/dashboard/plugins"]
