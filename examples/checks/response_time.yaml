# Copy this file into checks/, beside assay.yaml. It becomes the category response_time.
description: a read is answered within half a second
severity: low
operations: GET
when: response.status < 300
expect: response.ms < 500
