# The usual activity indicator: twelve spokes that fade in turn.
backgroundColor: "#101418"
sublayers:
  - type: replicator
    frame: [900, 480, 120, 120]
    instanceCount: 12
    instanceTransform: {rotation: 30deg}
    instanceDelay: -1.1s
    sublayers:
      - frame: [55, 0, 10, 32]
        cornerRadius: 5
        backgroundColor: white
        animations: [{keyPath: opacity, from: 1, to: 0.15, duration: 1.2s, repeatCount: infinity}]
