agent: assistant
in_drawer: true
prompt: "Set a $200 monthly budget"
turns:
  - calls:
      - function: setup.propose_plan
        arguments:
          summary: "Set a $200 monthly budget"
          calls:
            - { op: budget.set, input: { monthly_usd: 200 } }
  - say: "A plan for a budget of $200 waits for your approval."
expect:
  called: [setup.propose_plan]
  results_contain: [Set the monthly budget]
  answer_contains: ["200"]
