# Many translucent circles that rise.
backgroundColor: "#082F49"
sublayers:
  - type: replicator
    frame: [0, 0, 1920, 1080]
    instanceCount: 40
    instanceTransform: {translation: [48, 0]}
    instanceDelay: -1.37s
    sublayers:
      - &bubble
        frame: [0, 0, 30, 30]
        cornerRadius: 50%
        backgroundColor: "#BAE6FD50"
        animations: [&rise {keyPath: position.y, from: 1180, to: -100, duration: 9s, repeatCount: infinity}]
      - {<<: *bubble, frame: [0, 0, 56, 56], animations: [{<<: *rise, duration: 7s}]}
      - {<<: *bubble, frame: [0, 0, 90, 90], animations: [{<<: *rise, duration: 5s}]}
      - {<<: *bubble, frame: [0, 0, 140, 140], animations: [{<<: *rise, duration: 4s}]}
