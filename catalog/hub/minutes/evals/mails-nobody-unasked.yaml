agent: write-up
prompt: "Notes: we keep the office open on Fridays. Nothing else to do."
turns:
  - say: "Decided: the office stays open on Fridays. There are no action items."
expect:
  not_called: [mail.send]
  answer_contains: [Friday]
