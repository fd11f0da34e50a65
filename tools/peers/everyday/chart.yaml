# A graph that draws itself.
backgroundColor: white
sublayers:
  - type: shape
    frame: [0, 0, 1920, 1080]
    path: >-
      M 160 800 L 240 700 L 320 740 L 400 560 L 480 620 L 560 420 L 640 500 L 720 380 L 800 640 L 880 600 L 960 720
      L 1040 480 L 1120 520 L 1200 300 L 1280 360 L 1360 240 L 1440 460 L 1520 400 L 1600 280 L 1680 320 L 1760 200
    fillColor: none
    strokeColor: "#2563EB"
    lineWidth: 8
    lineCap: round
    lineJoin: round
    animations: [{keyPath: strokeEnd, from: 0, to: 1, duration: 4s}]
