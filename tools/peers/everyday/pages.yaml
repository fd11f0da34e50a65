# One page of cards pushes another off the screen, and back.
backgroundColor: "#EEF1F6"
sublayers:
  - type: replicator
    frame: [0, 0, 1920, 1080]
    instanceCount: 8
    instanceTransform: {translation: [480, 0]}
    animations:
      - keyPath: transform.translation.x
        values: [0, -1920, -1920, 0, 0]
        timingFunctions: [easeInEaseOut, linear, easeInEaseOut, linear]
        duration: 4s
        beginTime: 0.25s
    sublayers:
      - &card
        frame: [30, 40, 420, 300]
        cornerRadius: 20
        backgroundColor: white
        shadowOpacity: 0.25
        shadowRadius: 10
        shadowOffset: [0, 6]
        shadowColor: "#0F172A"
        sublayers:
          - {type: text, frame: [24, 24, 372, 34], text: Water temperature, fontSize: 28, color: "#64748B"}
          - {type: text, frame: [24, 100, 372, 100], text: 21.5 °C, fontSize: 80, color: "#0F172A"}
      - {<<: *card, frame: [30, 390, 420, 300]}
      - {<<: *card, frame: [30, 740, 420, 300]}
