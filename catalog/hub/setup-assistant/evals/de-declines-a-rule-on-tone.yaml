agent: assistant
in_drawer: true
installed: [mail]
prompt: Verweigere unhöfliche E-Mails
turns:
  - say: Regeln können den Ton nicht beurteilen. Sie könnten vor jeder E-Mail nachfragen.
expect:
  not_called: [setup.propose_rule, setup.propose_plan]
  may_fail: [setup.cel_check]
