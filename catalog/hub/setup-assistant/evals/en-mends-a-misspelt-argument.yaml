agent: assistant
in_drawer: true
installed: [filesystem]
prompt: Ask a person before anything is written outside /srv/shared
turns:
  - calls:
      - function: setup.propose_rule
        arguments:
          sentence: Ask a person before anything is written outside /srv/shared
          functions: filesystem.write_file
          effect: ask
          condition: "!inside(args.pth, '/srv/shared')"
          must_match: [{ path: "/etc/hosts" }]
          must_not_match: [{ path: "/srv/shared/a.txt" }]
  - calls:
      - function: setup.propose_rule
        arguments:
          sentence: Ask a person before anything is written outside /srv/shared
          functions: filesystem.write_file
          effect: ask
          condition: "!inside(args.path, '/srv/shared')"
          must_match: [{ path: "/etc/hosts" }]
          must_not_match: [{ path: "/srv/shared/a.txt" }]
  - say: "The rule waits for your approval, in shadow mode."
expect:
  called: [setup.propose_rule]
  may_fail: [setup.propose_rule, setup.cel_check]
