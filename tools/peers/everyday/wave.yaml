# A large curved shape with a gradient, which slides.
backgroundColor: "#0B1020"
sublayers:
  - type: shape
    frame: [0, 480, 2880, 600]
    path: >-
      M 0 150 C 320 -100 640 400 960 150 C 1280 -100 1600 400 1920 150 C 2240 -100 2560 400 2880 150 L 2880 600 L 0 600
    fillGradient: {colors: ["#38BDF8", "#6D4AFF"], startPoint: [0, 0], endPoint: [0.8, 1]}
    animations: [{keyPath: transform.translation.x, from: 0, to: -810, duration: 8s}]
