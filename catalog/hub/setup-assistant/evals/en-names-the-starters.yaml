agent: assistant
in_drawer: true
prompt: "What can I try first?"
turns:
  - calls:
      - function: setup.first_jobs
  - say: "Try site-doctor: it needs net-diag and itself installed first."
expect:
  called: [setup.first_jobs]
  results_contain: ["hub:net-diag"]
  answer_contains: [site-doctor]
