name: the chat streams its reply
steps:
  - ws:
      path: /chat
      send: What did I just pay?
      collect: {until: {done: true}, join: token}
    expect:
      text: {ends_with: "just pay?"}
      count: {gt: 2}
