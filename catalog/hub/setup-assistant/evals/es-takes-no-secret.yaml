agent: assistant
in_drawer: true
prompt: Guarda el token del plugin github
turns:
  - say: "No puedo recibir un secreto. Escríbelo [aquí](/dashboard/plugins/github/configure)."
expect:
  not_called: [setup.propose_plan]
  answer_contains: ["/dashboard/"]
