# A large reading that changes in every frame.
backgroundColor: "#052E16"
values: {litres: 0}
sublayers:
  - {type: text, frame: [500, 380, 1000, 200], text: "${litres:000.00}", fontSize: 160, usesTabularDigits: true}
  - {type: text, frame: [500, 620, 1000, 80], text: "${litres * 1.5:000.00} EUR", fontSize: 64, usesTabularDigits: true}
