agent: assistant
in_drawer: true
installed: [mail]
prompt: Refuse rude emails
turns:
  - say: Rules cannot judge tone. They could ask a person before every mail instead.
expect:
  not_called: [setup.propose_rule, setup.propose_plan]
  may_fail: [setup.cel_check]
