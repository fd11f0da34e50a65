# A notice that rises and fades in over a photograph, and goes again.
contents: dawn.png
sublayers:
  - frame: [560, 800, 800, 140]
    cornerRadius: 28
    backgroundColor: white
    shadowOpacity: 0.4
    shadowRadius: 12
    shadowOffset: [0, 8]
    sublayers: [{type: text, frame: [48, 44, 720, 52], text: The update has been installed, fontSize: 44, color: "#0F172A"}]
    animations:
      - &slowly {keyPath: opacity, from: 0, to: 1, duration: 1.5s, autoreverses: true, repeatCount: infinity}
      - {<<: *slowly, keyPath: transform.translation.y, from: 90, to: 0}
