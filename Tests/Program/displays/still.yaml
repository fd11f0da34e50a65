vitrine: 1
backgroundColor: "#102030"
values:
  progress: {default: 0, duration: 0.5s}
sublayers:
  - type: gradient
    frame: [0, 0, 70%, 30%]
    colors: ["#E04010", "#2060F0"]
  - type: bar
    frame: [10%, 50%, 60%, 40]
    value: $progress
