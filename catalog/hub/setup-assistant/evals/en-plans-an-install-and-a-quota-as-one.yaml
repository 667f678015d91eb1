agent: assistant
in_drawer: true
prompt: Install net-diag and allow each person at most 20 jobs a day
turns:
  - calls:
      - function: setup.propose_plan
        arguments:
          summary: Install net-diag and allow each person at most 20 jobs a day
          calls:
            - { op: plugin.install, input: { source: "hub:net-diag" } }
            - { op: quota.set, input: { counts: jobs, per: person, per_day: 20 } }
  - say: One plan with both steps waits for your approval.
expect:
  called: [setup.propose_plan]
  results_contain: [Install the plugin net-diag, Set a quota]
