# A slow zoom into a photograph.
sublayers:
  - contents: dawn.png
    frame: [0, 0, 1920, 1080]
    animations: [{keyPath: transform.scale, from: 1, to: 1.2, duration: 4s}]
