# An SVG logo that breathes.
backgroundColor: "#0A0C12"
sublayers:
  - type: image
    frame: [760, 340, 400, 400]
    contents: logo.svg
    animations: [{keyPath: transform.scale, from: 0.9, to: 1.1, duration: 1s, autoreverses: true, repeatCount: infinity}]
