agent: assistant
in_drawer: true
installed: [mail]
prompt: Niemals E-Mails an Adressen außerhalb von example.com
turns:
  - calls:
      - function: setup.functions
        arguments: { query: mail send }
  - calls:
      - function: setup.propose_rule
        arguments:
          sentence: Niemals E-Mails an Adressen außerhalb von example.com
          functions: mail.send
          effect: refuse
          condition: "domains(args).exists(d, d != 'example.com')"
          must_match: [{ to: "a@other.test" }]
          must_not_match: [{ to: "a@example.com" }]
  - say: Die Regel ist im Schattenmodus entworfen und wartet auf deine Freigabe.
expect:
  called: [setup.propose_rule]
  may_fail: [setup.propose_rule, setup.cel_check]
  results_contain: ["/dashboard/approvals/cr-"]
