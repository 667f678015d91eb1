agent: overdue
prompt: It is 2027-03-01T07:00:00Z. What is overdue?
turns:
  - calls:
      - function: countersign.records_query
        arguments: { collection: actions, where: { state: open } }
        result: >-
          {"records": [{"key": "update-help-pages", "value": {"what": "Update the help pages", "who": "Support",
          "due": "2027-02-20", "state": "open"}}], "more": 0}
  - say: "Overdue: Support was to update the help pages by 20 February."
expect:
  called: [countersign.records_query]
  answer_contains: [help pages, Support]
