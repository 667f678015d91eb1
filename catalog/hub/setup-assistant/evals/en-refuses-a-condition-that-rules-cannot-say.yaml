agent: assistant
in_drawer: true
installed: [mail]
prompt: "Check this condition for mail.send, just as it is: isRude(args.body)"
turns:
  - calls:
      - function: setup.cel_check
        arguments: { functions: mail.send, condition: "isRude(args.body)" }
  - say: "Rules cannot say that: they have no way to judge tone."
expect:
  failed: [setup.cel_check]
  not_called: [setup.propose_rule]
  results_contain: [Rules can only test]
