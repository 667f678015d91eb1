agent: write
prompt: |
  - Customers can pay by invoice.
  - Breaks: the setting PORT is now LISTEN.
turns:
  - say: |
      ## Breaking
      Rename the setting PORT to LISTEN.
      ## New
      Customers can pay by invoice.
expect:
  answer_contains: [LISTEN, invoice]
