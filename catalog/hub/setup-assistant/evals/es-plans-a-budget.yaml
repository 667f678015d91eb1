agent: assistant
in_drawer: true
prompt: Pon un presupuesto mensual de 200 dólares
turns:
  - calls:
      - function: setup.propose_plan
        arguments:
          summary: Pon un presupuesto mensual de 200 dólares
          calls:
            - { op: budget.set, input: { monthly_usd: 200 } }
  - say: Un plan con un presupuesto de 200 dólares espera tu aprobación.
expect:
  called: [setup.propose_plan]
  results_contain: [Set the monthly budget]
  answer_contains: ["200"]
