# A console that scrolls up by a line twice a second.
backgroundColor: black
values: {line: ""}
sublayers: [{type: log, frame: [40, 30, 1200, 1020], lines: $line, fontSize: 24, color: "#B8C0CC"}]
