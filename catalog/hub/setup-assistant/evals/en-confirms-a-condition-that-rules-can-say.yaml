agent: assistant
in_drawer: true
installed: [mail]
prompt: "Check this condition for mail.send, and file nothing: domains(args).exists(d, d != 'example.com')"
turns:
  - calls:
      - function: setup.cel_check
        arguments:
          functions: mail.send
          condition: "domains(args).exists(d, d != 'example.com')"
          must_match: [{ to: "a@other.test" }]
  - say: "It is valid, and matches mail to any other domain."
expect:
  called: [setup.cel_check]
  not_called: [setup.propose_rule]
  results_contain: ["\"is_valid\":true"]
