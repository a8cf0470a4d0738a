name: the host keeps what is written to it
vars: {note: "it's $(not) a command; nor `this`"}
steps:
  - id: file
    shell: mktemp
    cleanup:
      - shell: {run: [rm, "${file.stdout}"]}
  # A value stays a value, in whatever quotes it stands.
  - shell: printf '%s\n' ${note} "${note}" '${note}' > ${file.stdout}
  - shell: {run: [grep, -cxF, "${note}", "${file.stdout}"]}
    expect: {stdout: 3}
  - shell: {run: grep -q refund, stdin: "${note}"}
    expect: {status: 1}
