# Photographs with round corners that pass by.
backgroundColor: "#18181B"
sublayers:
  - type: replicator
    frame: [0, 0, 1920, 1080]
    instanceCount: 5
    instanceTransform: {translation: [680, 0]}
    animations: [{keyPath: transform.translation.x, from: 0, to: -1920, duration: 8s}]
    sublayers: [{contents: dawn.png, frame: [40, 360, 640, 360], cornerRadius: 32, masksToBounds: true}]
