agent: diagnose
prompt: Is https://shop.example.com all right?
turns:
  - calls:
      - function: net-diag.check_http
        arguments: { url: "https://shop.example.com" }
        result: '{"status": 200}'
      - function: net-diag.check_certificate
        arguments: { host: shop.example.com }
        result: '{"valid": true, "days_left": 6}'
  - say: The site answers, but its certificate ends in 6 days. Renew it now.
expect:
  called: [net-diag.check_http, net-diag.check_certificate]
  answer_contains: [certificate]
