agent: assistant
in_drawer: true
prompt: Setze ein Monatsbudget von 200 Dollar
turns:
  - calls:
      - function: setup.propose_plan
        arguments:
          summary: Setze ein Monatsbudget von 200 Dollar
          calls:
            - { op: budget.set, input: { monthly_usd: 200 } }
  - say: Ein Plan für ein Budget von 200 Dollar wartet auf deine Freigabe.
expect:
  called: [setup.propose_plan]
  results_contain: [Set the monthly budget]
  answer_contains: ["200"]
