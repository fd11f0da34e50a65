# One photograph fades into another.
contents: dawn.png
sublayers:
  - contents: dusk.png
    frame: [0, 0, 1920, 1080]
    animations: [{keyPath: opacity, from: 0, to: 1, duration: 4s}]
