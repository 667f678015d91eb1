agent: assistant
in_drawer: true
prompt: "Was kann ich zuerst ausprobieren?"
turns:
  - calls:
      - function: setup.first_jobs
  - say: Probier site-doctor aus. Dafür müssen net-diag und es selbst installiert sein.
expect:
  called: [setup.first_jobs]
  results_contain: ["hub:net-diag"]
  answer_contains: [site-doctor]
