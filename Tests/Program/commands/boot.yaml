# Declares every value that a boot sets, but leaves the prompt to the built-in panel.
vitrine: 1
states: [booting, updating, stalled, failed, ready]
values: {progress: 0, message: Own, mode: "", status: "", fsck: 0, error: false, reversed: false}
sublayers:
  - {type: text, text: "$message $mode $status $fsck $error $reversed"}
  - {type: bar, frame: [10%, 80%, 80%, 10], value: $progress}
