# The bars of a level meter.
backgroundColor: "#0B1020"
sublayers:
  - type: replicator
    frame: [0, 0, 1920, 1080]
    instanceCount: 32
    instanceTransform: {translation: [56, 0]}
    instanceDelay: -0.23s
    sublayers:
      - bounds: [0, 0, 40, 100]
        position: [92, 900]
        anchorPoint: [0.5, 1]
        cornerRadius: 10
        backgroundColor: "#34D399"
        animations:
          - {keyPath: bounds.size.height, from: 60, to: 700, duration: 0.7s, autoreverses: true, repeatCount: infinity}
