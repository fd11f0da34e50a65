# Three dozen translucent curved shapes, which turn together.
backgroundColor: "#0B1020"
sublayers:
  - type: replicator
    frame: [560, 140, 800, 800]
    instanceCount: 36
    instanceTransform: {rotation: 10deg}
    instanceGreenOffset: -0.02
    animations: [{keyPath: transform.rotation.z, from: 0, to: 1turn, duration: 20s}]
    sublayers:
      - type: shape
        frame: [0, 0, 800, 800]
        path: M 400 360 C 490 260 470 100 400 0 C 330 100 310 260 400 360
        fillColor: "#FFC07866"
