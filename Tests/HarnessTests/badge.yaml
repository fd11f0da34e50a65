vitrine: 1
backgroundColor: navy
values: {word: ""}
sublayers:
  - {type: text, frame: [16, 2, 32, 30], text: $word, fontSize: 24}
