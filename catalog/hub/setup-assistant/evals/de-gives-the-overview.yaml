agent: assistant
in_drawer: true
installed: [mail]
prompt: "Was ist hier eingerichtet, und was soll ich als Nächstes tun?"
turns:
  - calls:
      - function: setup.overview
  - say: Das Plugin mail ist installiert und braucht noch seine Verbindung.
expect:
  called: [setup.overview]
  not_called: [setup.propose_plan]
  results_contain: [needs the connection]
  answer_contains: [mail]
