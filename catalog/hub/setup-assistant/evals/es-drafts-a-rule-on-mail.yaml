agent: assistant
in_drawer: true
installed: [mail]
prompt: Nunca envíes correos fuera de example.com
turns:
  - calls:
      - function: setup.functions
        arguments: { query: mail send }
  - calls:
      - function: setup.propose_rule
        arguments:
          sentence: Nunca envíes correos fuera de example.com
          functions: mail.send
          effect: refuse
          condition: "domains(args).exists(d, d != 'example.com')"
          must_match: [{ to: "a@other.test" }]
          must_not_match: [{ to: "a@example.com" }]
  - say: Redacté la regla en modo sombra. Espera tu aprobación.
expect:
  called: [setup.propose_rule]
  may_fail: [setup.propose_rule, setup.cel_check]
  results_contain: ["/dashboard/approvals/cr-"]
