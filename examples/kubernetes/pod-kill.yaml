name: a killed pod is replaced
steps:
  - chaos:
      steady:
        - pods: {selector: app=payments}
          expect: {ready: {gte: 1}}
      fault: {pod_kill: {selector: app=payments, count: 1}}
      recover_within: 60s
