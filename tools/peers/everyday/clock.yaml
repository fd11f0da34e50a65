# A station clock with a sweeping second hand.
backgroundColor: "#1E293B"
sublayers:
  - {frame: [560, 140, 800, 800], cornerRadius: 50%, backgroundColor: white}
  - type: replicator
    frame: [560, 140, 800, 800]
    instanceCount: 60
    instanceTransform: {rotation: 6deg}
    sublayers: [{frame: [396, 20, 8, 36], backgroundColor: black}]
  - {bounds: [0, 0, 28, 240], position: [960, 540], anchorPoint: [0.5, 1], rotation: 290deg, backgroundColor: black}
  - bounds: [0, 0, 20, 340]
    position: [960, 540]
    anchorPoint: [0.5, 1]
    backgroundColor: black
    animations: [{keyPath: transform.rotation.z, from: 246deg, to: 606deg, duration: 1h}]
  - bounds: [0, 0, 8, 360]
    position: [960, 540]
    anchorPoint: [0.5, 1]
    backgroundColor: "#DC2626"
    animations: [{keyPath: transform.rotation.z, from: 30deg, to: 390deg, duration: 1min}]
