# The device and its browser are in the mobile plugin's capabilities.
name: a phone is told of a refused payment
steps:
  - mobile: {open: "${target}/checkout"}
  - mobile: {fill: {id: amount}, with: 0}
  - mobile: {tap: {css: button}}
  - mobile: {read: {id: status}}
    expect: {text: Refused}
