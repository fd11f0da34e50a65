# A pane of frosted glass that slides over a photograph.
contents: dawn.png
sublayers:
  - frame: [0, 0, 1920, 1080]
    sublayers:
      - {contents: dawn.png, frame: [0, 0, 1920, 1080], filters: [{gaussianBlur: 16}]}
      - {frame: [0, 0, 1920, 1080], backgroundColor: "#FFFFFF40"}
    mask:
      frame: [200, 240, 800, 600]
      cornerRadius: 40
      backgroundColor: white
      animations: [{keyPath: transform.translation.x, from: 0, to: 700, duration: 4s}]
