agent: assistant
in_drawer: true
prompt: "Why was job job-0199a2 refused?"
turns:
  - calls:
      - function: setup.why_refused
        arguments: { job: job-0199a2 }
        result: '{"steps": ["mail.send: refused. Rule 1: Never email outside example.com"]}'
  - say: "Rule 1 refused its mail: never email outside example.com."
expect:
  called: [setup.why_refused]
  answer_contains: [example.com]
