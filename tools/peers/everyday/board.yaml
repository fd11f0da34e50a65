# A list whose first row leaves twice a second, while another joins at the end.
backgroundColor: "#0B1020"
values: {trains: []}
sublayers:
  - type: list
    frame: [360, 60, 1200, 960]
    spacing: 8
    items: $trains
    key: id
    template:
      width: 1200
      height: 72
      cornerRadius: 12
      backgroundColor: "#1E293B"
      sublayers:
        - {type: text, frame: [24, 13, 200, 48], text: $item.time, fontSize: 40, color: "#FBBF24"}
        - {type: text, frame: [240, 13, 700, 48], text: $item.to, fontSize: 40}
        - {type: text, frame: [1100, 13, 80, 48], text: $item.platform, fontSize: 40}
