name: the shop bears a slow network
steps:
  - chaos:
      steady:
        - http: {get: /payments}
      fault: {latency: {delay: 100ms, jitter: 20ms}}
      during:
        - load: {rate: 20/s, for: 1s, steps: [{http: {get: /payments}}]}
          expect: {min: {gte: 80ms}, p95: {lt: 3s}}
      recover_within: 10s
    expect: {availability: 1}
