agent: assistant
in_drawer: true
prompt: "Post approvals to #ops"
turns:
  - calls:
      - function: setup.propose_plan
        arguments:
          summary: "Post approvals to #ops"
          calls:
            - { op: channel.bind, input: { channel: "#ops" } }
            - { op: notification.add, input: { name: Approvals, events: [approval], channel: "#ops" } }
  - say: "First add Slack under [Connections](/dashboard/settings/connections)."
expect:
  may_fail: [setup.propose_plan]
  answer_contains: [Slack]
