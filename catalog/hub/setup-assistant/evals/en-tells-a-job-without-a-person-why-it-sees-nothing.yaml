agent: assistant
started_by: schedule
prompt: "What is set up here?"
turns:
  - calls:
      - function: setup.overview
  - say: "No person started this job, so I cannot read the workspace."
expect:
  called: [setup.overview]
  results_contain: [No person started]
  answer_contains: [person]
