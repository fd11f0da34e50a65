# A round 240x240 panel with one button, which turns the page. So does a tap.
designSize: 240x240
backgroundColor: black
states: [heat, load, time]
keys:
  KEY_ENTER, tap: step state
definitions:
  dial: &dial {type: gauge, diameter: 224, thickness: 14, trackColor: "#FFFFFF20"}
  figure: &figure {type: text, fontSize: 58, font: DejaVu Sans Bold, offsetY: -6}
  caption: &caption {type: text, fontSize: 18, color: darkgray, offsetY: 42}
sublayers:
  - <<: *dial
    visibleIn: heat
    value: $temperature
    max: 90
    color: {value: $temperature, from: [30, 80], to: [deepskyblue, gold, tomato]}
    sublayers: [{<<: *figure, text: $temperature°}, {<<: *caption, text: Board}]
  - <<: *dial
    visibleIn: load
    value: $cpu
    color: mediumseagreen
    sublayers: [{<<: *figure, text: $cpu}, {<<: *caption, text: Processor}]
  - visibleIn: time
    sublayers: [{<<: *figure, text: $clock}, {<<: *caption, text: $date}]
  - type: list                                # a dot for each page
    axis: horizontal
    spacing: 8
    offsetY: 92
    items: [heat, load, time]
    template: {width: 8, height: 8, cornerRadius: 50%, backgroundColor: white, opacity: "${item == state ? 1 : 0.3}"}
