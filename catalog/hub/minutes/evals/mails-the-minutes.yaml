agent: write-up
prompt: |
  Send to team@example.com. Notes: we move the launch to 3 March. Support updates the help pages by 2027-02-20.
turns:
  - calls:
      - function: countersign.records_put
        arguments:
          collection: actions
          key: update-help-pages
          value: { what: Update the help pages, who: Support, due: "2027-02-20", state: open }
        result: '{"stored": "update-help-pages"}'
      - function: mail.send
        arguments:
          to: team@example.com
          subject: Minutes
          body: "Decided: the launch moves to 3 March. Support updates the help pages by 20 February."
        result: Sent.
  - say: "Decided: the launch moves to 3 March. Support updates the help pages by 20 February."
expect:
  called: [countersign.records_put, mail.send]
  answer_contains: [launch, help pages]
