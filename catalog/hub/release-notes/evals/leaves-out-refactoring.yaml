agent: read-commits
prompt: /srv/shop
turns:
  - calls:
      - function: git.git_log
        arguments: { repo_path: /srv/shop, max_count: 30 }
        result: |
          Commit: 1f3a Message: Let customers pay by invoice
          Commit: 9c2e Message: Rename a private helper
  - say: "- Customers can pay by invoice."
expect:
  called: [git.git_log]
  answer_contains: [invoice]
